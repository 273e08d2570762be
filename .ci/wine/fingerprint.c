// Runs the pinned scenes of crates/fingerprint, built as a DLL.
#include <stdio.h>

size_t scenes(void);
size_t scenes_that_agree(void);

int main(void) {
    const int passed = (int)scenes_that_agree(), failed = (int)scenes() - passed;
    printf("%d passed, %d failed\n", passed, failed);
    return passed == 0 || failed != 0;
}
