#include "support.h"

int main(void) {
    EXPECT(surefoot_abi_version() == SUREFOOT_ABI_VERSION && strcmp(surefoot_version(), PACKAGE_VERSION) == 0);
    EXPECT(surefoot_simulation_version() > 0 && surefoot_save_version() > 0);
    EXPECT(*surefoot_last_error() == 0);
    test_world();
    test_walking();
    test_guides();
    test_sight();
    test_mistakes();
    test_maths();
    test_probing();
    test_routes();
    test_moves();
    test_rollback();
    return 0;
}
