// Sums up runs, so that a region sees from their summaries alone whether its blocks have changed.
#pragma once

#include "ir/model.h"

// Sets the run's summary and the `labels` of its operations.
void summarize_run(Run *run);
// Joins the summaries of the region's runs, and numbers its blocks.
void lay_out_region(Region *region);
