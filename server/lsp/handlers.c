#include "lsp/handlers.h"

const Route ROUTES[] = {
    {0},
};
