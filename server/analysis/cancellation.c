#include "analysis/cancellation.h"

#include "analysis/state.h"

void analysis_serve(Analysis *analysis, Progress *request) {
  analysis->request = request;
}

Progress *analysis_request(const Analysis *analysis) {
  return analysis->request;
}

bool analysis_is_cancelled(const Analysis *analysis) {
  return analysis->request && analysis->request->cancelled;
}
