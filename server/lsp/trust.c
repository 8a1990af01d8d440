#include "lsp/trust.h"

bool trust_allows_program(Server *server, const char *purpose) {
  if (server->settings.trusted)
    return true;
  if (!server->explained_distrust) {
    server->explained_distrust = true;
    Buffer message = {0};
    buffer_format(&message,
                  "ir-lsp runs no other program in an untrusted workspace. Trust it to use %s.",
                  purpose);
    server_show_warning(server, buffer_str(&message));
    buffer_free(&message);
  }
  return false;
}
