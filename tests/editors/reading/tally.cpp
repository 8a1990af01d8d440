// Optimised, it has a switch, nested loops, exceptions and an inlined call.
struct Guard {
  ~Guard();
};
int weigh(int kind);
void note(long total);

static int doubled(int kind) {
  return weigh(kind) * 2;
}

long tally(const int *kinds, int rows, int columns) {
  long total = 0;
  Guard guard;
  for (int row = 0; row < rows; row++) {
    try {
      for (int column = 0; column < columns; column++) {
        switch (kinds[row * columns + column]) {
        case 0:
        case 1:
          total += doubled(column);
          break;
        case 7:
          note(total);
          break;
        case 9:
          return -1;
        default:
          total--;
        }
      }
    } catch (int) {
      total = 0;
    }
  }
  return total;
}
