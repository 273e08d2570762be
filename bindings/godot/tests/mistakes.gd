## Each gives one error that names the node, and the game goes on once it is mended.
extends "stage.gd"


func _expect_refusals(node: Node, bad: Dictionary, body: Node, run: Callable) -> void:
	for property: String in bad:
		var good: Variant = node.get(property)
		await run.call()
		var before := at(body)
		node.set(property, bad[property])
		await run.call()
		expect_error(node, property)
		expect(at(body) == before, "it waits while %s is wrong" % property)
		node.set(property, good)
		await run.call()
		expect(at(body) != before, "it goes on once %s is mended" % property)


func test_bad_properties_of_a_body() -> void:
	ground()
	var body := person()
	body.crouching = true
	var bad := {
		up_direction = v(0, 0),
		floor_max_angle = NAN,
		step_height = -1,
		max_drop = -1,
		corner_nudge = NAN,
		crouch_height = -1,
		push_force = -5,
		motion_mode = 7,
		platform_on_leave = -1,
		floor_snap_length = -1,
		wall_min_slide_angle = NAN,
	}
	await _expect_refusals(body, bad, body, walk.bind(body, 1, 3))
	body.velocity = v(NAN, 0)
	expect(not body.move_and_slide(), "it does not move")
	expect_error(body, "velocity")
	expect(body.get_slide_collision(3) == null, "no such collision")
	expect_error(body, "slide collision 3")
	body.velocity = v(0, 0)
	body.position = v(1e9, 0)
	body.move_and_slide()
	expect_error(body, "position")
	body.position = v(0, 0)


func test_bad_properties_of_the_nodes_under_it() -> void:
	ground()
	var body := person()
	var motor := add("SurefootMotor", body)
	motor.stick = v(0.2, 0) / unit
	var bad := {speed = -1, air_control = 2, gravity = NAN, jump_height = -1, stick = v(INF, 0)}
	await _expect_refusals(motor, bad, body, ticks.bind(3))
	motor.step(0)
	expect_error(motor, "delta")
	motor.free()
	var follower := add("SurefootWallFollower", body)
	await _expect_refusals(follower, {speed = NAN, side = 3}, body, ticks.bind(3))
	var senses := add("SurefootSenses", body)
	senses.field_of_view = 400
	await ticks(3)
	expect_error(senses, "field_of_view")
	var blend := add("SurefootBlend", body)
	blend.animation_tree = ^"Missing"
	await ticks(3)
	expect_error(blend, "animation_tree")


func test_nodes_in_the_wrong_place() -> void:
	for kind: String in ["SurefootMotor", "SurefootWallFollower", "SurefootBlend"]:
		var orphan := add(kind)
		await ticks(3)
		expect_error(orphan, "parent must be a SurefootBody")
	var body := person()
	remove_child(body)
	expect(not body.move_and_slide(), "it does not move")
	expect_error(body, "not in the scene tree")
	body.free()


func test_a_bad_collider_is_named_and_left_out() -> void:
	ground()
	var wall := block(1, 2, 0, 3)
	wall.position = v(1e9, 0)
	var body := person()
	await walk(body, 3, 60)
	expect_error(wall, "position")
	expect_at(body, 3, 0, "it walks on")


func test_damaged_states_change_nothing() -> void:
	ground()
	var body := person()
	await walk(body, 3, 3)
	var state: Dictionary = body.save_state()
	await walk(body, 3, 3)
	var before: int = body.get_state_hash()
	for key: String in state:
		var lacking := state.duplicate()
		lacking[key] = "nonsense"
		expect(not body.restore_state(lacking), "a wrong " + key)
		expect_error(body, key)
	state.character[20] ^= 1
	expect(not body.restore_state(state), "damaged bytes")
	expect_error(body, "damaged")
	expect(body.get_state_hash() == before, "it is as it was")
	var rollback := add("SurefootRollback")
	expect(not rollback.restore({}), "an empty state")
	expect_error(rollback, "poses")


func test_signals_may_call_back_and_free_things() -> void:
	var floor_node := ground()
	var body := person(0, 1)
	var motor := add("SurefootMotor", body)
	var on_landing := func(speed: float) -> void:
		expect(body.is_on_floor() and body.get_landing_speed() == speed, "it can be asked")
		body.move_and_slide()
		floor_node.free()
		expect(body.get_floor_collision().get_collider() == null, "its floor is gone")
		motor.free()
		body.queue_free()
	body.landed.connect(on_landing)
	body.set_notify_local_transform(true)
	await ticks(40)
	expect(not is_instance_valid(body), "it has landed")


func _in_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func _new_patrol() -> Node:
	var body: Node = make("SurefootBody")
	body.name = "Patrol"
	body.add_child(make("CollisionShape"))
	body.get_child(0).shape = capsule()
	for kind: String in ["WallFollower", "Senses", "Blend", "Debug", "Rollback"]:
		body.add_child(make("Surefoot" + kind))
	return body


func test_nodes_can_be_made_in_a_thread_but_not_stepped_there() -> void:
	ground()
	var body: Node = _in_thread(_new_patrol)
	body.position = v(0, 1)
	add_child(body)
	await ticks(30)
	expect(body.is_on_floor(), "it works")
	expect(not _in_thread(body.move_and_slide), "it does not move")
	expect_error(body, "main thread")
