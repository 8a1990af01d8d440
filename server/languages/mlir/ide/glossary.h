#pragma once

#include "languages/common/glossary.h"

extern const GlossaryEntry MLIR_GLOSSARY[];
