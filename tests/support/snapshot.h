// Holds a document that was edited to a fresh one with the same text.
#pragma once

#include "workspace/document.h"

// Returns how they differ, or what a self-check found, for the caller to free; else NULL.
char *differences_from_fresh(Document *document, uint32_t segment_bytes);
