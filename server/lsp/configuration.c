#include "lsp/configuration.h"

#include "lsp/outdated_import.h"
#include "lsp/scheduler.h"

#define SECTION "ir-lsp"

static const cJSON *initial_section(const Server *server) {
  const cJSON *options = json_at(message_params(server->initialize), "initializationOptions");
  return json_at(options, SECTION) ? json_at(options, SECTION) : options;
}

static void refresh_inlay_hints(Server *server, InlayHintSettings old) {
  InlayHintSettings now = server->settings.inlay_hints;
  if (server->documents.count > 0 && memcmp(&old, &now, sizeof now) != 0 &&
      server->client.refresh_inlay_hints)
    peer_request(server_peer(server), "ir-lsp/refresh", "workspace/inlayHint/refresh", STR(""));
}

void configuration_apply(Server *server, const cJSON *section) {
  InlayHintSettings old_hints = server->settings.inlay_hints;
  bool kept_negative_errors = server->settings.keeps_negative_errors;
  Buffer problems = {0};
  settings_free(&server->settings);
  server->settings = settings_default();
  settings_read(&server->settings, initial_section(server), server->root, &problems);
  if (section)
    buffer_truncate(&problems, 0); // those were shown at the start
  settings_read(&server->settings, section, server->root, &problems);
  server_show_problems(server, &problems);
  configuration_refresh_projects(server);
  refresh_inlay_hints(server, old_hints);
  if (server->settings.keeps_negative_errors != kept_negative_errors)
    VEC_EACH (open, &server->documents)
      scheduler_enqueue(*open, (Task){.kind = TASK_SETTINGS});
}

void configuration_ask(Server *server) {
  if (server->client.configuration)
    peer_request(server_peer(server), CONFIGURATION_REQUEST_ID, "workspace/configuration",
                 STR("{\"items\":[{\"section\":\"" SECTION "\"}]}"));
}

void configuration_changed(Server *server, const cJSON *params) {
  const cJSON *section = json_at(params, "settings." SECTION);
  if (section)
    configuration_apply(server, section);
  else
    configuration_ask(server);
}

Project *configuration_project(Server *server, const char *path) {
  Buffer problems = {0};
  Project *project = projects_find(&server->projects, path, &server->settings.dialects, &problems);
  server_show_problems(server, &problems);
  return project;
}

void configuration_refresh_projects(Server *server) {
  VEC_EACH (each, &server->documents) {
    OpenDocument *open = *each;
    Project *project = configuration_project(server, open->work.path);
    if (project != open->project)
      scheduler_enqueue(open, (Task){.kind = TASK_PROJECT, .project = project_hold(project)});
    project_release(open->project);
    open->project = project;
  }
  projects_sweep(&server->projects);
  report_outdated_imports(server);
}

const Strings *configuration_verifier(const Server *server, const Language *language) {
  const Strings *command = settings_verifier(&server->settings, language);
  const Settings *flags = server->options.flags;
  return command || !flags ? command : settings_verifier(flags, language);
}
