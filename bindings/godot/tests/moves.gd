## The motor's further moves, and what serves animation.
extends "stage.gd"

var _events := []


func _motor(body: Node) -> Node:
	var motor := add("SurefootMotor", body)
	motor.mode_changed.connect(func(mode: int) -> void: _events.append(mode))
	motor.jumped.connect(func() -> void: _events.append("jumped"))
	motor.bounced.connect(func() -> void: _events.append("bounced"))
	return motor


func _tagged(node: Node, tag: Variant) -> Node:
	node.set_meta("surefoot_tag", tag)
	return node


func _expect_events(wanted: Array) -> void:
	expect(_events == wanted, "the events are %s, not %s" % [_events, wanted])


func test_a_motor_mantles() -> void:
	ground()
	block(1, 30, 0, 2)
	var body := person()
	var motor := _motor(body)
	motor.mantle_height = 1.5 * unit
	motor.stick = v(1, 0) / unit
	await ticks(20)
	motor.jump = true
	await ticks(100)
	expect_near(at(body).y, 2, "its height")
	_expect_events(["jumped", motor.MODE_MANTLING, motor.MODE_NORMAL])


func test_a_motor_climbs_a_tagged_wall() -> void:
	ground()
	_tagged(block(1, 30, 0, 4), 3)
	var body := person()
	var motor := _motor(body)
	motor.stick = v(1, 0) / unit
	await ticks(30)
	expect_near(at(body).y, 0, "its height with no ladder_tag")
	motor.ladder_tag = 3
	await ticks(30)
	expect(motor.get_mode() == motor.MODE_CLIMBING, "it climbs")
	await ticks(120)
	expect_near(at(body).y, 4, "its height")
	_expect_events([motor.MODE_CLIMBING, motor.MODE_MANTLING, motor.MODE_NORMAL])


func test_a_motor_climbs_in_a_tagged_area() -> void:
	ground()
	_tagged(block(-1, 1, 0, 9, "Area"), 3).collision_layer = 0
	var body := person()
	var motor := _motor(body)
	motor.ladder_tag = 3
	motor.stick = v(0, 1) / unit
	await ticks(61)
	expect_near(at(body).y, 2.5, "its height", 0.1)


func test_a_motor_swims_in_a_tagged_area_until_that_goes() -> void:
	ground()
	block(-9, 9, 0, 5.5, "Area")
	var pool := _tagged(block(-9, 9, -1, 4, "Area"), 7)
	var body := person(0, 6)
	var motor := _motor(body)
	motor.water_tag = 7
	await ticks(240)
	expect_near(at(body).y, 4 - 0.7 * 1.8, "its height afloat", 0.05)
	pool.free()
	await ticks(60)
	expect_near(at(body).y, 0, "its height")
	_expect_events([motor.MODE_SWIMMING, motor.MODE_NORMAL])


func test_a_motor_dashes_and_jumps_from_a_wall() -> void:
	ground()
	block(5, 6, 0, 9)
	var body := person()
	var motor := _motor(body)
	motor.dash_speed = 20 * unit
	motor.wall_jump_speed = 5 * unit
	motor.stick = v(1, 0) / unit
	motor.dash = true
	await ticks(6)
	expect_near(metres(body.velocity).x, 20, "its speed")
	for is_down: bool in [false, true, false]:
		motor.jump = is_down
		await ticks(20 if _events.size() < 2 else 8)
	motor.jump = true
	await ticks(4)
	expect_near(metres(body.velocity).x, -5, "its speed off the wall")
	_expect_events([motor.MODE_DASHING, motor.MODE_NORMAL, "jumped", "jumped"])


func test_tagged_floors_are_slippery_or_bounce() -> void:
	_tagged(ground(), 2)
	var body := person()
	var motor := _motor(body)
	motor.frictions = {2: 0.1}
	await ticks(5)
	motor.stick = v(1, 0) / unit
	await ticks(30)
	expect_near(metres(body.velocity).x, 2, "its speed on ice", 0.1)
	motor.bounces = {2: int(3 * unit)}
	var highest := 0.0
	for tick in 50:
		await ticks(1)
		highest = maxf(highest, at(body).y)
	expect_near(highest, 3, "the bounce's height")
	_expect_events(["bounced"])
	motor.bounces = {"pad": 1}
	await ticks(3)
	expect_error(motor, "bounces")
	motor.free()
	var wrong := _tagged(block(20, 21, 0, 1), "ice")
	await walk(body, 0, 2)
	expect_error(wrong, "surefoot_tag")


func test_a_motor_rests_while_something_else_steps_the_body() -> void:
	ground()
	var body := person()
	var motor := _motor(body)
	for kind: String in ["SurefootAgent", "SurefootWallFollower", ""]:
		motor.automatic = false
		motor.knock_back(v(4, 6), 5)
		if kind:
			var other := add(kind, body)
			await ticks(5)
			other.free()
		else:
			await walk(body, 0, 5)
		expect(motor.get_wanted_velocity() == v(0, 0), "it rests under '%s'" % kind)
		var before := at(body)
		motor.automatic = true
		await ticks(10)
		expect_at(body, before.x, 0, "after '%s'" % kind)
	motor.automatic = false
	await walk(body, 0, 5)
	motor.knock_back(v(4, 0), 5)
	motor.automatic = true
	await ticks(10)
	expect_near(metres(body.velocity).x, 4, "its speed from a knock as it takes over")


func test_feet_and_the_level_velocity() -> void:
	ground()
	var step := block(0.6, 2, 0, 0.2)
	var body := person()
	await walk(body, 0, 3)
	var foot: Dictionary = body.place_foot(v(0.65, 0), v(0.85, 0))
	expect_near(foot.lift / unit, 0.2, "the lift")
	expect(foot.collider == step and metres(foot.normal * unit).y > 0.99, str(foot))
	await walk(body, -2, 5, 6)
	expect(body.place_foot(v(0, 0), v(0.2, 0)).is_empty(), "no foot is placed in the air")
	expect(metres(body.get_own_velocity()).y > 1, "it rises")
	expect_near(metres(body.get_level_velocity()).distance_to(Vector2(-2, 0)), 0, "the error")
