#include "analysis/cancellation.h"

#include "analysis/state.h"

void analysis_serve(Analysis *analysis, Progress *request) {
  analysis->request = request;
}

bool analysis_is_cancelled(const Analysis *analysis) {
  return analysis->request && analysis->request->cancelled;
}
