// The client's settings, and the projects that follow from them and from files on disk.
#pragma once

#include "lsp/state.h"

#define CONFIGURATION_REQUEST_ID "ir-lsp/configuration"

// Makes the settings anew: the defaults, then initializationOptions, then `section`, which may be
// NULL.
void configuration_apply(Server *server, const cJSON *section);
// Asks for the settings, if the client can be asked.
void configuration_ask(Server *server);
// For didChangeConfiguration, which either holds the settings or only says that they have changed.
void configuration_changed(Server *server, const cJSON *params);

// To be released by the caller.
Project *configuration_project(Server *server, const char *path);
// Has each document verified again whose dialects have changed.
void configuration_refresh_projects(Server *server);
// NULL if there is none.
const Strings *configuration_verifier(const Server *server, const Language *language);
