// A name is only its hash, so short spellings must differ across all namespaces.

#include "base/map.h"
#include "ir/name.h"
#include "support/expect.h"

#include <stdio.h>

enum { NUMBERS = 20000, SPACES = 6 };

int main(void) {
  Map seen = {0};
  uint32_t collisions = 0;
  for (unsigned space = 0; space < SPACES; space++) {
    for (int number = 0; number < NUMBERS; number++) {
      char spelling[16];
      snprintf(spelling, sizeof spelling, "%d", number);
      Name name = name_in(space, str_of(spelling));
      collisions += map_find(&seen, name) != NULL;
      map_insert(&seen, name);
    }
  }
  EXPECT_MESSAGE(collisions == 0, "%u names have the hash of another", collisions);
  map_free(&seen);
  return test_result();
}
