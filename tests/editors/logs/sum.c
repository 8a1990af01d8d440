// The editors' tests of the pass explorer compile this.
int scale;

static int square(int x) {
  return x * x;
}

int sum(const int *values, int count) {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += square(values[i]) * 8 + scale;
  return total;
}
