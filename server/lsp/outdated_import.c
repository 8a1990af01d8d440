#include "lsp/outdated_import.h"

#include "base/os.h"

// A project may have hundreds of sources, each of which takes a look at the disk.
static const uint64_t NANOSECONDS_BETWEEN_LOOKS = 2500000000;

static void report(Server *server, const char *folder, const char *source) {
  Buffer text = {0};
  if (server->client.import_outdated) {
    buffer_add_string(&text, "{\"folder\":");
    json_write_string(&text, str_of(folder));
    buffer_add_string(&text, ",\"source\":");
    json_write_string(&text, str_of(source));
    buffer_add_char(&text, '}');
    peer_notify(server_peer(server), "ir/importOutdated", buffer_str(&text));
  } else {
    buffer_format(&text, "%s has changed since its import. Run `ir-lsp dialect import` on %s.",
                  path_name(source), folder);
    server_show_warning(server, buffer_str(&text));
  }
  buffer_free(&text);
}

void report_outdated_imports(Server *server) {
  uint64_t now = os_clock();
  VEC_EACH (each, &server->projects) {
    Project *project = *each;
    if (!project->content.folder || now < project->next_look_at_sources)
      continue;
    const char *source = dialects_changed_source(project->dialects);
    project->next_look_at_sources = source ? UINT64_MAX : now + NANOSECONDS_BETWEEN_LOOKS;
    if (source)
      report(server, project->content.folder, source);
  }
}
