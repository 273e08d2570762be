// Bakes a level with Recast, and finds routes with Detour or moves a crowd with DetourCrowd.
//
//   recast LEVEL.obj ENDS.f32 RADIUS HEIGHT STEP SLOPE CELL [SPEED DT TICKS]
//
// ENDS has six floats a trip. Prints the bake's seconds and bytes, then for each trip its seconds and its corners, if any.
// With a speed it prints each tick's seconds instead, and then the mean of the metres by which the agents have come nearer to their goals.

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

struct Body { float radius, height, step, slope; };
struct Errand { float from[3], to[3]; };
struct Level { std::vector<float> vertices; std::vector<int> triangles; };
constexpr int MOST_POLYGONS = 4096;

static double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

static void require(bool holds, const char* what) {
    if (!holds) { std::fprintf(stderr, "recast: %s failed\n", what); std::exit(2); }
}

// Recast takes only faces that point up for floors, and our surfaces are two-sided.
static Level read_level(const char* path) {
    Level level;
    std::ifstream file(path);
    std::string kind;
    for (double a, b, c; file >> kind >> a >> b >> c;) {
        if (kind == "v") { level.vertices.insert(level.vertices.end(), {float(a), float(b), float(c)}); continue; }
        const int i = int(a) - 1, j = int(b) - 1, k = int(c) - 1;
        const float *p = &level.vertices[3 * i], *q = &level.vertices[3 * j], *r = &level.vertices[3 * k];
        const bool up = (q[2] - p[2]) * (r[0] - p[0]) >= (q[0] - p[0]) * (r[2] - p[2]);
        level.triangles.insert(level.triangles.end(), {i, up ? j : k, up ? k : j});
    }
    require(!level.triangles.empty(), "reading the level");
    return level;
}

static dtNavMesh* bake(const Level& level, Body body, float cell, int& bytes) {
    rcContext context(false);
    const float layer = 0.05f;
    const int vertices = level.vertices.size() / 3, triangles = level.triangles.size() / 3;
    const int height = std::ceil(body.height / layer - 0.01f), climb = std::floor(body.step / layer + 0.01f);
    float low[3], high[3];
    int width, depth;
    rcCalcBounds(level.vertices.data(), vertices, low, high);
    rcCalcGridSize(low, high, cell, &width, &depth);
    high[1] += body.height;

    rcHeightfield& solid = *rcAllocHeightfield();
    rcCompactHeightfield& open = *rcAllocCompactHeightfield();
    rcContourSet& contours = *rcAllocContourSet();
    rcPolyMesh& mesh = *rcAllocPolyMesh();
    rcPolyMeshDetail& detail = *rcAllocPolyMeshDetail();
    std::vector<unsigned char> areas(triangles);
    require(rcCreateHeightfield(&context, solid, width, depth, low, high, cell, layer), "the heightfield");
    rcMarkWalkableTriangles(&context, body.slope, level.vertices.data(), vertices, level.triangles.data(), triangles, areas.data());
    rcRasterizeTriangles(&context, level.vertices.data(), vertices, level.triangles.data(), areas.data(), triangles, solid, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);
    require(rcBuildCompactHeightfield(&context, height, climb, solid, open), "compacting");
    rcErodeWalkableArea(&context, std::ceil(body.radius / cell - 0.01f), open);
    require(rcBuildDistanceField(&context, open) && rcBuildRegions(&context, open, 0, 0, 400), "the regions");
    require(rcBuildContours(&context, open, 1.1f, 12 / cell, contours), "the contours");
    require(rcBuildPolyMesh(&context, contours, 6, mesh), "the polygons");
    require(rcBuildPolyMeshDetail(&context, mesh, open, 6 * cell, 0.2f, detail), "the detail");
    std::fill(mesh.flags, mesh.flags + mesh.npolys, 1);

    dtNavMeshCreateParams p{};
    p.verts = mesh.verts, p.vertCount = mesh.nverts, p.nvp = mesh.nvp;
    p.polys = mesh.polys, p.polyAreas = mesh.areas, p.polyFlags = mesh.flags, p.polyCount = mesh.npolys;
    p.detailMeshes = detail.meshes, p.detailVerts = detail.verts, p.detailVertsCount = detail.nverts;
    p.detailTris = detail.tris, p.detailTriCount = detail.ntris;
    p.walkableHeight = body.height, p.walkableRadius = body.radius, p.walkableClimb = body.step;
    p.cs = cell, p.ch = layer, p.buildBvTree = true;
    rcVcopy(p.bmin, mesh.bmin), rcVcopy(p.bmax, mesh.bmax);
    unsigned char* data;
    dtNavMesh* map = dtAllocNavMesh();
    require(dtCreateNavMeshData(&p, &data, &bytes) && dtStatusSucceed(map->init(data, bytes, DT_TILE_FREE_DATA)), "the navmesh");
    return map;
}

static std::vector<Errand> read_errands(const char* path) {
    std::vector<Errand> errands;
    std::ifstream file(path, std::ios::binary);
    require(file.is_open(), "reading the trips");
    for (Errand errand; file.read(reinterpret_cast<char*>(&errand), sizeof errand);) errands.push_back(errand);
    return errands;
}

// With the best avoidance of Recast's demo.
static void print_ticks(dtNavMesh* map, Body body, const std::vector<Errand>& errands, float speed, float dt, int ticks) {
    dtCrowd crowd;
    require(crowd.init(errands.size(), body.radius, map), "the crowd");
    dtObstacleAvoidanceParams best = *crowd.getObstacleAvoidanceParams(0);
    best.velBias = 0.5f, best.adaptiveDivs = 7, best.adaptiveRings = 3, best.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &best);
    dtCrowdAgentParams p{};
    p.radius = body.radius, p.height = body.height, p.maxSpeed = speed, p.maxAcceleration = 20;
    p.collisionQueryRange = 12 * body.radius, p.pathOptimizationRange = 30 * body.radius;
    p.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    for (const Errand& errand : errands) {
        dtPolyRef polygon = 0;
        float to[3];
        crowd.getNavMeshQuery()->findNearestPoly(errand.to, crowd.getQueryHalfExtents(), crowd.getFilter(0), &polygon, to);
        require(crowd.requestMoveTarget(crowd.addAgent(errand.from, &p), polygon, to), "a goal");
    }
    for (int tick = 0; tick < ticks; ++tick) {
        const double start = now();
        crowd.update(dt, nullptr);
        std::printf("%g\n", now() - start);
    }
    double gained = 0;
    for (size_t k = 0; k < errands.size(); ++k)
        gained += rcVdist(errands[k].from, errands[k].to) - rcVdist(crowd.getAgent(k)->npos, errands[k].to);
    std::printf("%g\n", gained / errands.size());
}

static void print_routes(dtNavMesh* map, Body body, const std::vector<Errand>& errands) {
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(map, 65535)), "the query");
    const dtQueryFilter filter;
    const float reach[3] = {2 * body.radius, body.height / 2, 2 * body.radius};
    std::vector<dtPolyRef> polygons(MOST_POLYGONS);
    std::vector<float> corners(3 * MOST_POLYGONS);
    for (const Errand& errand : errands) {
        const double start = now();
        dtPolyRef first = 0, last = 0;
        float from[3], to[3];
        int length = 0, count = 0;
        query.findNearestPoly(errand.from, reach, &filter, &first, from);
        query.findNearestPoly(errand.to, reach, &filter, &last, to);
        if (first && last) query.findPath(first, last, from, to, &filter, polygons.data(), &length, MOST_POLYGONS);
        if (length && polygons[length - 1] == last)
            query.findStraightPath(from, to, polygons.data(), length, corners.data(), nullptr, nullptr, &count, MOST_POLYGONS);
        std::printf("%g", now() - start);
        for (int k = 0; k < 3 * count; ++k) std::printf(" %.9g", corners[k]);
        std::puts("");
    }
}

int main(int count, char** words) {
    require(count == 8 || count == 11, "reading the arguments");
    auto number = [&](int k) { return std::stof(words[k]); };
    const Level level = read_level(words[1]);
    const Body body{number(3), number(4), number(5), number(6)};
    int bytes = 0;
    const double start = now();
    dtNavMesh* map = bake(level, body, number(7), bytes);
    std::printf("%g %d\n", now() - start, bytes);
    const std::vector<Errand> errands = read_errands(words[2]);
    if (count == 8) print_routes(map, body, errands);
    else print_ticks(map, body, errands, number(8), number(9), number(10));
}
