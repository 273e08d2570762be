## GridMap, CSG and TileMapLayer.
extends "stage.gd"

const SQUARE: Array[Vector2] = [
	Vector2(-25, -25), Vector2(25, -25), Vector2(25, 25), Vector2(-25, 25)
]
const RAMP: Array[Vector2] = [Vector2(-25, 25), Vector2(25, 0), Vector2(25, 25)]
const BLOCK_TILE := Vector2i(0, 0)
const RAMP_TILE := Vector2i(1, 0)
const PLANK_TILE := Vector2i(2, 0)


## Cells are a metre wide. Item 0 fills one, and item 1 is a slab in its lowest quarter.
func _grid_map() -> GridMap:
	var map := GridMap.new()
	map.cell_size = Vector3.ONE
	map.mesh_library = MeshLibrary.new()
	for item in 2:
		map.mesh_library.create_item(item)
	map.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D.IDENTITY])
	var low := Transform3D.IDENTITY.translated(v(0, -0.375))
	map.mesh_library.set_item_shapes(1, [box(1, 0.25, 1), low])
	map.position.z = -0.5
	add_child(map)
	return map


func _tile_map() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(50, 50)
	layer.tile_set.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_L8))
	layer.tile_set.add_source(atlas)
	for tile: Vector2i in [BLOCK_TILE, RAMP_TILE, PLANK_TILE]:
		atlas.create_tile(tile)
		var data := atlas.get_tile_data(tile, 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, RAMP if tile == RAMP_TILE else SQUARE)
		data.set_collision_polygon_one_way(0, 0, tile == PLANK_TILE)
	add_child(layer)
	return layer


## Of the cell whose lowest corner is at (x, y).
func _fill(map: Node, x: int, y: int, is_solid := true) -> void:
	if is_flat:
		map.set_cell(Vector2i(x, -1 - y), 0 if is_solid else -1, BLOCK_TILE)
	else:
		map.set_cell_item(Vector3i(x, y, 0), 0 if is_solid else -1)


func _expect_cells_to_count_at_once(far_cells: int) -> void:
	var map: Node = (_tile_map if is_flat else _grid_map).call()
	for k in far_cells:
		_fill(map, k % 100, -20 - k / 100)
	for x in range(-9, 9):
		_fill(map, x, -1)
	var body := person(-8, 0)
	await walk(body, 6, 30)
	expect_at(body, -5, 0, "over the seams")
	_fill(map, -4, 0)
	await walk(body, 6, 15)
	expect_at(body, -4.4, 0, "at a new wall")
	var hit: Object = body.get_last_slide_collision()
	expect(hit.get_collider() == map and hit.get_cell().x == -4, "the collision names the cell")
	_fill(map, -4, 0, false)
	await walk(body, 6, 1)
	expect_at(body, -4.3, 0, "once it is dug away")
	map.set("collision_enabled" if is_flat else "collision_layer", 0)
	await walk(body, 0, 2)
	expect(not body.is_on_floor(), "it falls once the map does not collide")


func test_cells_count_at_the_next_tick() -> void:
	await _expect_cells_to_count_at_once(0)


func test_they_do_in_a_large_map() -> void:
	await _expect_cells_to_count_at_once(8000)


func test_items_are_turned_with_their_cells_3d() -> void:
	var map := _grid_map()
	map.set_cell_item(Vector3i(0, 0, 0), 1)
	map.set_cell_item(
		Vector3i(-3, 0, 0), 1, map.get_orthogonal_index_from_basis(Basis(v(1, 0), PI))
	)
	var upright := person(0.5, 2)
	var overturned := person(-2.5, 2)
	await walk(upright, 0, 40)
	await walk(overturned, 0, 40)
	expect_at(upright, 0.5, 0.25, "on a slab")
	expect_at(overturned, -2.5, 1, "on one that is upside down")
	map.mesh_library.set_item_shapes(1, [])
	await walk(upright, 0, 2)
	expect(not upright.is_on_floor(), "it falls once the item has no shape")


func test_flipped_tiles_are_where_the_engine_has_them_2d() -> void:
	var map := _tile_map()
	var body := add_shaped("SurefootBody", box(0.01, 0.2), 0, 0)
	body.collision_layer = 0
	body.floor_max_angle = deg_to_rad(80)
	for turn in 8:
		map.set_cell(Vector2i.ZERO, 0, RAMP_TILE, turn * TileSetAtlasSource.TRANSFORM_FLIP_H)
		for x: float in [15, 35]:
			body.position = Vector2(x, -10)
			body.velocity = Vector2.ZERO
			await walk(body, 0, 30)
			var ray := PhysicsRayQueryParameters2D.create(Vector2(x, -10), Vector2(x, 60))
			var hit := map.get_world_2d().direct_space_state.intersect_ray(ray)
			expect(body.is_on_floor() != hit.is_empty(), "a floor in turn %d" % turn)
			if hit:
				expect_near(body.position.y + 5, hit.position.y, "its y in turn %d" % turn, 0.7)


func test_one_way_tiles_2d() -> void:
	ground()
	_tile_map().set_cell(Vector2i(0, -2), 0, PLANK_TILE)
	var body := person(0.5, 0)
	await walk(body, 0, 3)
	await walk(body, 0, 70, 10)
	expect_at(body, 0.5, 2, "through and on top")


func test_csg_counts_with_its_holes_3d() -> void:
	ground()
	var wall := CSGBox3D.new()
	wall.size = v(1, 6, 6)
	wall.position.x = 2.5
	add_child(wall)
	var body := person()
	await walk(body, 6, 40)
	expect_at(body, 4, 0, "through a wall without use_collision")
	wall.use_collision = true
	await walk(body, -6, 40)
	expect_at(body, 3.4, 0, "at one with it")
	expect(body.get_last_slide_collision().get_collider() == wall, "the collider")
	var door := CSGBox3D.new()
	door.size = v(2, 4, 1.2)
	door.operation = CSGShape3D.OPERATION_SUBTRACTION
	door.use_collision = true
	wall.add_child(door)
	await walk(body, -6, 40)
	expect(at(body).x < 0, "through a door that is cut into it")
