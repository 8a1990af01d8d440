#pragma once

#include "languages/common/glossary.h"

extern const GlossaryEntry SPIRV_GLOSSARY[];
