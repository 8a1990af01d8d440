// `ir-lsp cfg`: prints the control-flow graph of a function, or one of its trees.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/options.h"
#include "features/subject.h"
#include "ir/walk.h"
#include "lsp/graph_handlers.h"

#include <stdio.h>

typedef enum { FORMAT_DOT, FORMAT_JSON } Format;

static const char *const FORMAT_NAMES[] = {"dot", "json", NULL};

typedef struct {
  const char *path, *function, *toolchain;
  uint32_t line; // from 1, or 0 if not given
  const Language *language;
  Strings dialects;
  unsigned graph;  // GraphKind
  unsigned format; // Format
} Options;

typedef VEC(GraphEdge) Edges;

static bool read_arguments(Options *options, char **argv) {
  const Option table[] = {
      option_text("--function", "a name", &options->function),
      option_number("--line", &options->line),
      option_choice("--graph", GRAPH_NAMES, &options->graph),
      option_choice("--format", FORMAT_NAMES, &options->format),
      option_language(&options->language),
      option_list("--dialect", "a file", &options->dialects),
      option_text("--toolchain", "a folder", &options->toolchain),
  };
  Operands files = {0};
  bool valid = options_read("cfg", table, COUNT_OF(table), argv, &files);
  options->path = files.count == 1 ? files.items[0] : NULL;
  vec_free(&files);
  if (!valid)
    return false;
  if (!options->path)
    usage_error("cfg needs one file, or - for standard input");
  else if (!options->function == !options->line)
    usage_error("cfg needs either --function or --line");
  else
    return true;
  return false;
}

static bool has_body(const Op *function) {
  return function->region_count && !region_is_empty(function->regions);
}

static bool is_named(Analysis *analysis, const Op *function, const char *name) {
  const Language *language = analysis_language(analysis);
  Buffer title = {0};
  op_print_title(analysis, function, &title);
  bool equal =
      str_equal(bare_name(language, buffer_str(&title)), bare_name(language, str_of(name)));
  buffer_free(&title);
  return equal;
}

// The first one. Pass logs and test files repeat names, so it says when there are more.
static const Op *function_by_name(Analysis *analysis, const Options *options) {
  const Op *first = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    for (const Op *op = region_first(root); op; op = op_next_within(op, root))
      if (has_body(op) && op_is_function(op) && is_named(analysis, op, options->function))
        first = count++ ? first : op;
  }
  if (!first)
    fprintf(stderr, "ir-lsp: %s: no function named '%s' has a body\n", options->path,
            options->function);
  else if (count > 1)
    fprintf(stderr, "ir-lsp: %s: taking the first of %u functions named '%s'; see --line\n",
            options->path, count, options->function);
  return first;
}

static const Op *function_by_line(Analysis *analysis, const Options *options) {
  const Text *text = analysis_text(analysis);
  const Op *function = NULL;
  if (options->line <= text_line_count(text)) {
    Located located = analysis_locate(analysis, text_line(text, options->line - 1).end);
    function = op_enclosing_function(located.op ? located.op : located.region->parent);
  }
  if (function && has_body(function))
    return function;
  fprintf(stderr, "ir-lsp: %s: line %u is in no function with a body\n", options->path,
          options->line);
  return NULL;
}

static Edges edges_of(const FlowView *view, GraphKind kind) {
  const Flow *flow = view->flow;
  const DomTree *tree = kind == GRAPH_DOMINATORS ? &flow->dominators : view->post_dominators;
  Edges edges = {0};
  Indices targets = {0};
  VEC_EACH (block, &view->blocks) {
    targets.count = 0;
    if (kind == GRAPH_CFG)
      distinct_targets(&flow->successors, *block, &targets);
    else
      dom_tree_children(tree, *block, &targets);
    VEC_EACH (target, &targets)
      vec_push(&edges, (GraphEdge){*block, *target});
  }
  vec_free(&targets);
  return edges;
}

// Empties `text`. Graphviz reads escapes and HTML entities inside quotes.
static void write_dot_string(Buffer *out, Buffer *text) {
  buffer_add_char(out, '"');
  EACH (c, text->data, text->size) {
    if (*c == '"' || *c == '\\')
      buffer_add_char(out, '\\');
    buffer_add_char(out, (unsigned char)*c < ' ' ? ' ' : *c);
    if (*c == '&')
      buffer_add_string(out, "amp;");
  }
  buffer_add_char(out, '"');
  buffer_truncate(text, 0);
}

// Several cases of a switch may lead to one block. They share an arrow.
static void write_dot_branches(Analysis *analysis, const FlowView *view, uint32_t block,
                               Buffer *out) {
  Arena arena = {0};
  LabelledEdges edges = {0};
  block_edges(analysis, view->region, block, &arena, &edges);
  Map labels = {0}; // a Buffer for each target
  Indices targets = {0};
  VEC_EACH (edge, &edges) {
    MapSlot *slot = map_insert(&labels, (uint64_t)edge->to + 1);
    if (!slot->pointer) {
      slot->pointer = ARENA_NEW(&arena, Buffer, 1);
      vec_push(&targets, edge->to);
    }
    Buffer *label = slot->pointer;
    if (edge->label)
      buffer_format(label, "%s%s", label->size ? ", " : "", edge->label);
  }
  VEC_EACH (to, &targets) {
    Buffer *label = map_get(&labels, (uint64_t)*to + 1);
    bool back = dom_tree_dominates(&view->flow->dominators, *to, block);
    buffer_format(out, "  n%u -> n%u", block, *to);
    if (label->size) {
      buffer_add_string(out, " [label=");
      write_dot_string(out, label);
      buffer_add_string(out, back ? ", style=dashed]" : "]");
    } else if (back) {
      buffer_add_string(out, " [style=dashed]");
    }
    buffer_add_string(out, ";\n");
    buffer_free(label);
  }
  vec_free(&targets);
  map_free(&labels);
  vec_free(&edges);
  arena_free(&arena);
}

// Unreachable blocks and back edges are dashed.
static void write_dot(Analysis *analysis, const FlowView *view, const Edges *edges, GraphKind kind,
                      Buffer *out) {
  const DomTree *dominators = &view->flow->dominators;
  Buffer name = {0};
  buffer_add_string(out, "digraph ");
  region_print_title(analysis, view->region, &name);
  write_dot_string(out, &name);
  buffer_add_string(out, " {\n  node [shape=box, fontname=monospace];\n");
  VEC_EACH (block, &view->blocks) {
    buffer_format(out, "  n%u [label=", *block);
    block_print(analysis_language(analysis), view->region, *block, &name);
    write_dot_string(out, &name);
    buffer_add_string(out, dom_tree_reaches(dominators, *block) ? "];\n" : ", style=dashed];\n");
  }
  if (kind == GRAPH_CFG) {
    VEC_EACH (block, &view->blocks)
      write_dot_branches(analysis, view, *block, out);
  } else {
    VEC_EACH (edge, edges)
      buffer_format(out, "  n%u -> n%u;\n", edge->from, edge->to);
  }
  buffer_add_string(out, "}\n");
  buffer_free(&name);
}

static void write_json(Document *document, const FlowView *view, const Edges *edges, GraphKind kind,
                       Buffer *out) {
  Arena arena = {0};
  TextWalk walk = {0};
  Request request = {
      .document = document, .arena = &arena, .walk = &walk, .encoding = ENCODING_UTF16};
  cJSON *json = control_flow_json(&request, view, 0);
  cJSON_AddStringToObject(json, "graph", GRAPH_NAMES[kind]);
  cJSON *list = cJSON_AddArrayToObject(json, "edges");
  VEC_EACH (edge, edges)
    cJSON_AddItemToArray(list, cJSON_CreateIntArray((int[]){(int)edge->from, (int)edge->to}, 2));
  json_write(out, json);
  buffer_add_char(out, '\n');
  cJSON_Delete(json);
  arena_free(&arena);
}

static int print_graph(Document *document, const Options *options) {
  document_update(document, NULL);
  Analysis *analysis = document->analysis;
  const Op *function =
      options->function ? function_by_name(analysis, options) : function_by_line(analysis, options);
  if (!function)
    return EXIT_TROUBLE;
  FlowView view = flow_view_new(analysis, (Point){function->regions, 0, NULL}, options->graph,
                                UINT32_MAX, &(Indices){0});
  if (view.flow->incomplete)
    fprintf(stderr, "ir-lsp: %s: edges may be missing, since not every terminator is understood\n",
            options->path);
  Edges edges = edges_of(&view, options->graph);
  Buffer out = {0};
  if (options->format == FORMAT_DOT)
    write_dot(analysis, &view, &edges, options->graph, &out);
  else
    write_json(document, &view, &edges, options->graph, &out);
  fwrite(out.data, 1, out.size, stdout);
  buffer_free(&out);
  vec_free(&edges);
  flow_view_free(&view);
  return EXIT_SUCCESS;
}

static int run(const Options *options) {
  Projects projects = {0};
  Buffer problems = {0};
  Project *project = input_project(&projects, options->path, &options->dialects, &problems);
  Document *document = input_read(options->path, options->language, project->dialects,
                                  options->toolchain, &problems);
  int code = problems.size ? EXIT_TROUBLE : print_graph(document, options);
  print_problems(&problems);
  if (document)
    document_free(document);
  buffer_free(&problems);
  project_release(project);
  projects_free(&projects);
  return code;
}

int cfg_command(int argc, char **argv) {
  (void)argc;
  Options options = {0};
  int code = read_arguments(&options, argv) ? run(&options) : EXIT_TROUBLE;
  strings_free(&options.dialects);
  return code;
}
