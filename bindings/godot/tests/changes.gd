## Colliders that change while the game runs, in small levels and in large ones.
extends "stage.gd"


## Each takes a wall out of the way.
func _changes() -> Dictionary[String, Callable]:
	return {
		freed = func(wall: Node) -> void: wall.free(),
		moved = func(wall: Node) -> void: wall.position = v(0, 20),
		shrunk = func(wall: Node) -> void: wall.get_child(0).shape.size = v(0.1, -0.1, 0.1).abs(),
		replaced = func(wall: Node) -> void: wall.get_child(0).shape = box(0.1, 0.1),
		shape_moved = func(wall: Node) -> void: wall.get_child(0).position = v(0, 20),
		shape_freed = func(wall: Node) -> void: wall.get_child(0).free(),
		disabled = func(wall: Node) -> void: wall.get_child(0).disabled = true,
		other_layer = func(wall: Node) -> void: wall.collision_layer = 2,
		stopped = func(wall: Node) -> void: wall.process_mode = PROCESS_MODE_DISABLED,
	}


func _expect_changes_to_count_at_once() -> void:
	ground()
	var body := person()
	var changes := _changes()
	for change in changes:
		body.position = v(0, 0)
		var wall := block(1, 2, 0, 6)
		await walk(body, 6, 12)
		expect_at(body, 0.6, 0, "before it is " + change)
		changes[change].call(wall)
		await walk(body, 6, 1)
		expect_at(body, 0.7, 0, "after it is " + change)
		if is_instance_valid(wall):
			wall.free()
	var gate := block(3, 4, 0, 6)
	gate.get_child(0).disabled = true
	await walk(body, 6, 15)
	gate.get_child(0).disabled = false
	await walk(body, 6, 15)
	expect_at(body, 2.6, 0, "at a gate that has shut")
	var far := block(99, 100, 0, 1)
	await walk(body, 0, 1)
	var grown: Node = make("CollisionShape")
	grown.shape = box(1, 6)
	grown.position = v(1.7, 0) - far.position
	far.add_child(grown)
	await walk(body, -6, 2)
	expect_at(body, 2.6, 0, "at a shape that a far body has gained")


func test_changes_count_at_the_next_tick() -> void:
	await _expect_changes_to_count_at_once()


func test_they_do_among_thousands_of_colliders() -> void:
	_far_crowd()
	await _expect_changes_to_count_at_once()


func _far_crowd() -> Array[Node]:
	var shape := box(1, 6)
	var walls: Array[Node] = []
	for k in 2000:
		walls.append(add_shaped("StaticBody", shape, 2 * k, -50))
		walls[k].name = str(k)
	return walls


func test_among_thousands_a_wall_that_comes_from_afar_is_met() -> void:
	ground()
	var walls := _far_crowd()
	var body := person()
	for k: int in [1500, 300, 900]:
		await walk(body, 0, 2)
		walls[k].position = v(at(body).x + 1.2, 3)
		await walk(body, 6, 6)
		expect_near(at(walls[k]).x - at(body).x, 0.9, "its distance from wall %d" % k)
		walls[k].position = v(0, -60)


func test_among_thousands_a_wall_that_has_gone_from_afar_is_not() -> void:
	ground()
	var wall := block(5, 6, 0, 6)
	_far_crowd()
	var body := person(-4, 0)
	await walk(body, 0, 2)
	wall.position = v(0, 40)
	await walk(body, 60, 12)
	expect_at(body, 8, 0, "past where it was")


func test_one_body_of_thousands_of_shapes_is_read_where_it_is_near() -> void:
	ground()
	var walls := add("StaticBody")
	for k in 2000:
		var wall: Node = make("CollisionShape")
		wall.shape = box(1, 6)
		wall.position = v(1.5 + 2 * k, 3)
		wall.name = str(k)
		walls.add_child(wall)
	var body := person()
	var changes := _changes()
	var door := 0
	for change: String in ["shrunk", "replaced", "shape_moved", "disabled", "shape_freed"]:
		await walk(body, 12, 11)
		expect_at(body, 0.6 + 2 * door, 0, "before it is " + change)
		changes[change].call(walls)
		await walk(body, 6, 1)
		expect_at(body, 0.7 + 2 * door, 0, "after it is " + change)
		if change != "shape_freed":
			walls.move_child(walls.get_child(0), -1)
		door += 1


func test_a_body_that_is_reparented_keeps_its_level() -> void:
	var platform := block(-2, 2, -1, 0, "AnimatableBody")
	var body := person()
	await walk(body, 0, 3)
	# This gives an error if the platform is copied again.
	platform.set_meta("surefoot_key", "no number")
	body.reparent(add("Marker"))
	await walk(body, 0, 3)
	expect(body.is_on_floor(), "it stands")


func test_a_ragdoll_at_rest_is_not_in_the_way_3d() -> void:
	ground()
	var body := person()
	var skeleton := add("Skeleton", body)
	skeleton.add_bone("hip")
	var simulator := add("PhysicalBoneSimulator", skeleton)
	var bone := add("PhysicalBone", simulator)
	add("CollisionShape", bone).shape = capsule(0.2, 0.6)
	bone.bone_name = "hip"
	skeleton.position = v(0.3, 1)
	simulator.physical_bones_start_simulation()
	simulator.physical_bones_stop_simulation()
	simulator.active = false
	await walk(body, 3, 60)
	expect_at(body, 3, 0, "on its way")


func test_refresh_reads_a_change_within_the_tick() -> void:
	var floor_node := ground()
	var body := person()
	await walk(body, 0, 3)
	floor_node.collision_layer = 0
	call_static("SurefootWorld", "refresh", [body])
	move(body, 0)
	expect(not body.is_on_floor(), "its floor is gone")
