#include "support.h"

static TYPE(Hit) look_down(SurefootWorld world, float x, const SurefootFilter *filter) {
    TYPE(Hit) hit = {.size = sizeof hit};
    OK(CALL(world, cast_ray)(world, &VEC(x, 10, 0), &VEC(0, -1, 0), 100, filter, &hit));
    return hit;
}

// The height of a mesh's top at x. It frees the mesh.
static float top_of(SurefootMesh mesh, float x) {
    const SurefootWorld world = empty_world();
    const SurefootPartId part = add_mesh(world, mesh, part_at(VEC(0, 0, 0), 1));
    const TYPE(Hit) hit = look_down(world, x, NULL);
    EXPECT(hit.part == part);
    OK(surefoot_free(world));
    return hit.point.y;
}

#ifdef FLAT
static void meshes_have_their_shapes(void) {
    const Vec points[] = {{-1, 0}, {1, 2}, {1, 0}, {3, 0}};
    SurefootMesh mesh;
    OK(surefoot_mesh2_from_segments(points, 4, &mesh));
    NEAR(top_of(mesh, 0), 1);
    OK(surefoot_mesh2_polygon(points, 3, &mesh));
    NEAR(top_of(mesh, 0.5f), 1.5f);
    OK(surefoot_mesh2_circle(2, 64, &mesh));
    NEAR(top_of(mesh, 0), 2);
    REFUSED(surefoot_mesh2_from_segments(points, 3, &mesh), INVALID, "whole segments");
}

static void tiles_become_ground(void) {
    const SurefootWorld world = empty_world();
    SurefootTileGrid grid;
    SurefootTile tile = {.size = sizeof tile, .kind = SUREFOOT_TILE_SLOPE, .right = 1, .tag = 7};
    int32_t x, y;
    OK(surefoot_tile_grid_new(&VEC(0, 0, 0), &VEC(2, 2, 0), Y_UP, 1, &grid));
    OK(surefoot_tile_grid_set(grid, -1, 1, &tile));
    tile.kind = SUREFOOT_TILE_SOLID;
    tile.one_way = 1;
    OK(surefoot_tile_grid_set(grid, 3, 0, &tile));
    OK(surefoot_tile_grid_apply(grid, world));
    NEAR(look_down(world, -0.5f, NULL).point.y, 3.5f);
    EXPECT(look_down(world, 7, NULL).point.y == 2 && look_down(world, 7, NULL).tag == 7);
    OK(surefoot_tile_grid_cell_at(grid, &VEC(-0.5f, 3, 0), &x, &y));
    EXPECT(x == -1 && y == 1);
    REFUSED(surefoot_tile_grid_apply(world, world), WRONG_KIND, "tile grid");
}
#else
static void meshes_have_their_shapes(void) {
    const Vec points[] = {{-1, 1, -1}, {-1, 1, 3}, {3, 1, -1}, {0, -1, 0}};
    const float heights[] = {0, 2, 0, 2};
    SurefootMesh mesh;
    OK(surefoot_mesh_from_triangles(points, 3, 0, NULL, 0, 0, &mesh));
    NEAR(top_of(mesh, 0), 1);
    const uint32_t corners[] = {0, 1, 2};
    OK(surefoot_mesh_par_from_triangles(points, 3, corners, 3, &mesh));
    NEAR(top_of(mesh, 0), 1);
    OK(surefoot_mesh_convex_hull(points, 4, &mesh));
    NEAR(top_of(mesh, 0), 1);
    OK(surefoot_mesh_sphere(2, 16, &mesh));
    NEAR(top_of(mesh, 0), 2);
    OK(surefoot_mesh_capsule(1, 6, 16, &mesh));
    NEAR(top_of(mesh, 0), 3);
    OK(surefoot_mesh_cylinder(1, 5, 16, &mesh));
    NEAR(top_of(mesh, 0.5f), 2.5f);
    OK(surefoot_mesh_heightfield(heights, 4, 2, &(SurefootVec2){4, 1}, &mesh));
    NEAR(top_of(mesh, 1), 0.5f);
}

static void buffers_may_be_packed_at_any_alignment(void) {
    const Vec points[] = {{-1, 1, -1}, {-1, 1, 3}, {3, 1, -1}};
    uint16_t indices[] = {2, 1, 0};
    // The last vertex has no padding after it.
    unsigned char packed[1 + 2 * 13 + 12] = {0};
    for (size_t i = 0; i < 3; i++) memcpy(packed + 1 + 13 * i, &points[i], sizeof *points);
    SurefootMesh mesh;
    OK(surefoot_mesh_from_triangles(packed + 1, 3, 13, indices, 3, 2, &mesh));
    NEAR(top_of(mesh, 0), 1);
    REFUSED(surefoot_mesh_from_triangles(points, 3, 8, indices, 3, 2, &mesh), INVALID, "vertex_stride");
    REFUSED(surefoot_mesh_from_triangles(points, 3, 0, indices, 3, 1, &mesh), INVALID, "index_size");
    REFUSED(surefoot_mesh_from_triangles(points, 3, 0, indices, 2, 2, &mesh), INVALID, "whole triangles");
    REFUSED(surefoot_mesh_from_triangles(points, 3, 0, NULL, 3, 2, &mesh), NULL, "indices");
    indices[0] = 3;
    REFUSED(surefoot_mesh_from_triangles(points, 3, 0, indices, 3, 2, &mesh), INVALID, "3");
}
#endif

static void tags_layers_and_scale_reach_a_hit(void) {
    const SurefootWorld world = yard();
    SurefootMesh mesh;
    uint32_t count, tags[12];
    OK(MAKE_BOX(&VEC(2, 2, 2), &mesh));
    OK(surefoot_mesh_len(mesh, &count));
    for (uint32_t i = 0; i < COUNT(tags); i++) tags[i] = 100 + i;
    OK(surefoot_mesh_set_tags(mesh, tags, count));
    TYPE(Part) part = part_at(VEC(0, 2, 0), 3);
    part.layers = 2;
    part.scale.y = 3;
    const SurefootPartId crate = add_mesh(world, mesh, part);
    const TYPE(Hit) hit = look_down(world, 0, NULL);
    EXPECT(hit.part == crate && hit.distance == 5 && hit.normal.y == 1 && hit.tag == 100 + hit.piece);
    SurefootFilter filter = SUREFOOT_INIT(SurefootFilter);
    OK(surefoot_filter_default(&filter));
    EXPECT(look_down(world, 0, &filter).part == crate);
    filter.layers = 1;
    EXPECT(look_down(world, 0, &filter).part == part_of(world, 1));
    filter.ignoring = part_of(world, 1);
    EXPECT(look_down(world, 0, &filter).part == 0);
}

static void queries_meet_the_wall(void) {
    const SurefootWorld world = yard();
    TYPE(Capsule) body = {VEC(0, 1, 0), VEC(0, 2, 0), 0.5f};
    TYPE(Hit) hit = {.size = sizeof hit};
    uint32_t near, far;
    OK(CALL(world, is_clear)(world, &body.a, &VEC(4, 1, 0), NULL, &near));
    OK(CALL(world, is_clear)(world, &body.a, &VEC(7, 1, 0), NULL, &far));
    EXPECT(near && !far);
    OK(CALL(world, is_inside)(world, &VEC(5.5f, 1, 0), part_of(world, 2), &near));
    OK(CALL(world, is_inside)(world, &body.a, part_of(world, 2), &far));
    EXPECT(near && !far);
    OK(CALL(world, cast_capsule)(world, &body, &VEC(1, 0, 0), 10, NULL, &hit));
    NEAR(hit.distance, 4.5f);
    OK(CALL(world, nearest_point)(world, &VEC(4, 3, 0), 10, NULL, &hit));
    EXPECT(hit.part == part_of(world, 2) && hit.point.x == 5);
    OK(CALL(world, fits)(world, &body, NULL, &near));
    body.radius = 1.5f;
    OK(CALL(world, fits)(world, &body, NULL, &far));
    EXPECT(near && !far);
}

static void parts_move_go_back_and_go(void) {
    const SurefootWorld world = empty_world();
    TYPE(Part) part = part_at(VEC(0, 0, 0), 9);
    part.moving = 1;
    const SurefootPartId beam = add_box(world, VEC(6, 1, 1), part);
    uint8_t bytes[256];
    uint32_t count;
    uint64_t key;
    TYPE(Pose) pose;
    OK(surefoot_world_save_poses(world, bytes, sizeof bytes, &count));
#ifdef FLAT
    part.pose.rotation = 90;
#else
    part.pose.rotation = (SurefootQuat){0, 0, 1, 1};
#endif
    part.pose.position.y = 1;
    OK(CALL(world, move_part)(world, beam, &part.pose));
    OK(CALL(world, pose)(world, beam, &pose));
    EXPECT(pose.position.y == 1);
    NEAR(look_down(world, 0, NULL).point.y, 4);
    OK(surefoot_world_restore_poses(world, bytes, count));
    NEAR(look_down(world, 0, NULL).point.y, 0.5f);
    OK(CALL(world, teleport_part)(world, beam, &part.pose));
    NEAR(look_down(world, 0, NULL).point.y, 4);
    OK(surefoot_world_key(world, beam, &key));
    OK(surefoot_world_remove(world, beam));
    EXPECT(key == 9 && part_of(world, 9) == 0);
    REFUSED(surefoot_world_remove(world, beam), STALE, "removed");
    REFUSED(CALL(world, pose)(world, beam, &pose), STALE, "removed");
}

void test_world(void) {
    meshes_have_their_shapes();
#ifdef FLAT
    tiles_become_ground();
#else
    buffers_may_be_packed_at_any_alignment();
#endif
    tags_layers_and_scale_reach_a_hit();
    queries_meet_the_wall();
    parts_move_go_back_and_go();
}
