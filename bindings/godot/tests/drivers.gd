## The motor, the wall follower, the blend and the drawing.
extends "stage.gd"


func _facing(body: Node) -> Vector2:
	return metres(body.global_transform.x * unit if is_flat else -body.global_basis.z)


func test_a_motor_runs_jumps_and_turns() -> void:
	ground()
	var body := person()
	var motor := add("SurefootMotor", body)
	var events := []
	motor.jumped.connect(func() -> void: events.append("jumped"))
	body.landed.connect(func(_speed: float) -> void: events.append("landed"))
	motor.stick = v(-1, 0) / unit
	await ticks(30)
	expect_near(metres(body.velocity).x, -6, "its speed")
	expect_near(_facing(body).x, -1, "its facing")
	motor.jump = true
	var highest := 0.0
	for tick in 60:
		await ticks(1)
		highest = maxf(highest, at(body).y)
	expect_near(highest, 1.25, "the jump's height")
	motor.knock_back(v(4, 4), 1)
	await ticks(30)
	expect_near(metres(body.velocity).x, 4, "its speed while stunned")
	expect(events == ["jumped", "landed", "landed"], str(events))


func test_a_motor_keeps_the_facing_that_the_game_gives() -> void:
	ground()
	var body := person()
	add("SurefootMotor", body)
	await ticks(5)
	if is_flat:
		body.transform.x = Vector2.LEFT
	else:
		body.rotation.y = PI / 2
	await ticks(5)
	expect_near(_facing(body).x, -1, "its facing")


func test_a_motor_steers_every_way_from_above_2d() -> void:
	block(2, 3, -9, 9)
	var body := add_shaped("SurefootBody", capsule(0.4, 0.8), 0, 0)
	body.motion_mode = body.MOTION_MODE_FLOATING
	add("SurefootMotor", body).stick = Vector2(1, -1)
	await ticks(60)
	expect(absf(at(body).x - 1.6) < 0.02 and at(body).y > 3, "along the wall to %s" % at(body))
	expect_near(body.rotation, -PI / 4, "its rotation")


func test_a_wall_follower_keeps_within_its_walls() -> void:
	ground()
	var reached := Rect2()
	for x: float in [-4, 3]:
		block(x, x + 1, 0, 3)
		if not is_flat:
			add_shaped("StaticBody", box(8, 6, 1), 0, 0).position.z = x + 0.5
	var body := person()
	add("SurefootWallFollower", body).speed = 4 * unit
	for tick in 400:
		await ticks(1)
		reached = reached.expand(at(body))
	expect(reached.position.x < -2 and reached.end.x > 2 and reached.size.x < 6, str(reached))


func test_a_blend_feeds_an_animation_tree() -> void:
	ground()
	block(-9, -8, 0, 3)
	var body := person()
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeBlendSpace2D.new()
	tree.active = false
	body.add_child(tree)
	var blend := add("SurefootBlend", body)
	blend.animation_tree = blend.get_path_to(tree)
	await walk(body, 3, 60)
	var wanted := Vector2(0, 0.5) if is_flat else Vector2(0.5, 0)
	expect_near(tree.get("parameters/blend_position").distance_to(wanted), 0, "its error")
	await walk(body, -6, 60)
	expect_near(absf(blend.get_direction()), 180 if is_flat else 90, "the direction", 0.1)
	expect_near(blend.get_blend_position().distance_to(-2 * wanted), 0, "its error going back")
	await walk(body, -6, 120)
	expect_near(blend.get_speed() / unit, 0, "its speed at a wall")


func test_the_drawing_follows_the_body() -> void:
	ground()
	var body := person(5, 0)
	var debug := add("SurefootDebug")
	debug.show_contacts = false
	await walk(body, 0, 3)
	var bounds := Rect2(at(body), Vector2.ZERO)
	for end: Variant in debug.get_lines():
		bounds = bounds.expand(metres(end))
	expect_near(bounds.get_center().distance_to(Vector2(5, 0.9)), 0, "its offset")
	expect_near(bounds.size.y, 1.8, "its height")
	debug.show_bodies = false
	debug.show_level = true
	await ticks(2)
	expect(debug.get_lines().size() == (8 if is_flat else 72), "the edges of a box")
