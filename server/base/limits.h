// The limits on input, far above what real files need. docs/limits.md lists them for users.
#pragma once

enum {
  LIMIT_DOCUMENT_BYTES = 1024 * 1024 * 1024,
  LIMIT_MESSAGE_BYTES = LIMIT_DOCUMENT_BYTES,
  // Of a message without the text of documents, and of a project file.
  LIMIT_JSON_BYTES = 16 * 1024 * 1024,
  // Each of these costs far more memory than the byte or two that it takes to write one. They are
  // set so that a document at any one of them fits in 2 GiB.
  LIMIT_STATEMENTS = 4 * 1000 * 1000,
  LIMIT_DELIMITERS = 2 * 1000 * 1000, // starts and ends of regions
  LIMIT_MARKERS = 400 * 1000,         // of modules and snapshots
  LIMIT_WORDS = 4 * 1000 * 1000,      // in one statement or line, without numbers and their types
  LIMIT_REGION_DEPTH = 1000,
  // Of types, attributes and expressions. Their parsers and printers recurse this deep.
  LIMIT_TERM_DEPTH = 256,
  // Aliases and the terms between them, one inside another. A deeper one is not expanded.
  LIMIT_ALIAS_DEPTH = 2000,
  LIMIT_RESULT_COUNT = 65535,
  // Of source links, and of the blocks and the aliases in an outline. Editors ask for these
  // lists after every change.
  LIMIT_LISTED = 10000,
  // Above it, a client that can ask for the semantic tokens of a range gets only those.
  LIMIT_FULL_TOKENS_BYTES = 2 * 1024 * 1024,
  // Of a statement that gets a token tree. Only a large constant makes one longer.
  LIMIT_TREE_BYTES = 256 * 1024,
  LIMIT_INLINED_CALLS = 256, // that one operation came through
  // Of a log that is read from disk, which may be larger than a document.
  LIMIT_LOG_SNAPSHOTS = 20 * 1000 * 1000,
  LIMIT_LOG_FUNCTIONS = 100 * 1000, // that the explorer lists
  LIMIT_DIAGNOSTICS = 1000,         // errors and warnings
  LIMIT_HINTS = 200,

  // A lit test is read again after each edit. A file past one of these two is not taken for a test.
  LIMIT_TEST_BYTES = 16 * 1024 * 1024,
  LIMIT_FIRST_RUN_BYTES = 64 * 1024, // up to its first RUN line
  LIMIT_RUN_LINES = 1000,            // and as many calls of FileCheck
  LIMIT_TEST_DEFINES = 100,
  LIMIT_RUN_LINE_BYTES = 32 * 1024,
  LIMIT_CALL_OPTIONS =
      64, // prefixes and definitions of one FileCheck, and placeholders of one file
  LIMIT_TEST_INPUTS = 1000, // parts that are analysed
  LIMIT_TEST_OUTPUT_BYTES = 256 * 1024 * 1024,
};
