## The properties that a body has from Godot's own, most of them side by side with that.
extends "stage.gd"


## Ours and Godot's, which pass through each other.
func _pair(x: float, y: float, values: Dictionary) -> Array[Node]:
	var pair: Array[Node] = [person(x, y), person(x, y, "CharacterBody")]
	for body in pair:
		body.collision_layer = 2
		for property: String in values:
			body.set(property, values[property])
	return pair


func _expect_alike(pair: Array[Node], what: String, tolerance := 0.02) -> void:
	expect_at(pair[0], at(pair[1]).x, at(pair[1]).y, what, tolerance)


func _push(bodies: Array[Node], velocity: Variant, count: int) -> void:
	for tick in count:
		await ticks(1)
		for body in bodies:
			body.velocity = velocity
			body.move_and_slide()


## Its top goes through the point, and rises by so many degrees toward +x.
func _slope(x: float, y: float, degrees: float) -> Node:
	var slope := add_shaped("StaticBody", box(40, 0.002), x, y)
	var angle := deg_to_rad(-degrees if is_flat else degrees)
	slope.set_indexed("rotation" if is_flat else "rotation:z", angle)
	return slope


func test_a_floating_body_keeps_its_speed_along_a_wall_unless_it_is_head_on() -> void:
	ground()
	for case: Array in [[3, 15], [0.5, 15], [0.5, 0], [3, 50]]:
		var pair := _pair(0, 1.02, {motion_mode = 1, wall_min_slide_angle = deg_to_rad(case[1])})
		await ticks(2)
		await _push(pair, v(case[0], -3), 60)
		_expect_alike(pair, "after %s" % [case], 0.06)
		expect(pair[0].is_on_wall_only(), "a floor is a wall")
		expect(pair[0].velocity == pair[1].velocity, "its velocity is left alone")
		for body in pair:
			body.free()


func test_a_floating_body_comes_to_rest_in_a_corner() -> void:
	ground()
	_slope(2, 0, 50)
	var body := person(0, 0.5)
	body.motion_mode = body.MOTION_MODE_FLOATING
	await _push([body], v(2, -4), 90)
	for tick in 4:
		await _push([body], v(2, -4), 1)
		expect_near(metres(body.get_position_delta()).length(), 0, "its move", 0.001)
	expect(at(body).x > 1.7, "it is at %s" % at(body))


func test_floor_snap_length_reaches_further_than_a_step() -> void:
	ground()
	block(-2, 1, 0, 0.8)
	var body := person(0, 0.8)
	await walk(body, 0, 2)
	body.floor_snap_length = unit
	for tick in 40:
		await walk(body, 3, 1)
		expect(body.is_on_floor(), "it keeps to the ground")
	expect_at(body, 2, 0, "below", 0.15)
	await walk(body, 0, 2, 5)
	expect(not body.is_on_floor(), "it can jump")
	body.position = v(4, 0.9)
	body.apply_floor_snap()
	expect_at(body, 4, 0, "snapped")


func test_floor_stop_on_slope() -> void:
	_slope(0, 0, 30)
	for stops: bool in [true, false]:
		var pair := _pair(0, 0.07, {floor_stop_on_slope = stops})
		await ticks(2)
		await _push(pair, v(0, -2), 60)
		_expect_alike(pair, "if it is %s" % stops, 0.05)
		expect((at(pair[0]).x < -0.8) != stops, "it is at %s" % at(pair[0]))


func test_slide_on_ceiling() -> void:
	_slope(0, 2.5, 30)
	for slides: bool in [true, false]:
		var pair := _pair(0, 0, {slide_on_ceiling = slides})
		for body in pair:
			body.velocity = v(0, 8)
		for tick in 20:
			await ticks(1)
			for body in pair:
				body.velocity += v(0, -GRAVITY * TICK)
				body.move_and_slide()
		_expect_alike(pair, "if it is %s" % slides, 0.1)
		expect((at(pair[0]).x > 0.4) == slides, "it is at %s" % at(pair[0]))


func test_a_floor_outside_platform_floor_layers_does_not_carry() -> void:
	var platform := block(-9, 9, -1, 0, "AnimatableBody")
	var body := person()
	body.platform_floor_layers = 2
	await walk(body, 0, 3)
	for tick in 120:
		await ticks(1)
		platform.position += v(3, 0) * TICK
		move(body, 1, 5 if tick == 60 else 0)
		expect_near(metres(body.get_own_velocity()).x, 1, "its own speed")
	expect_at(body, 2, 0, "by its own legs", 0.06)
	expect_near(metres(body.get_platform_velocity()).x, 0, "the platform's velocity")


func test_a_wall_in_platform_wall_layers_carries() -> void:
	var wall := block(0.41, 2, -9, 9, "AnimatableBody")
	var bodies: Array[Node] = [person(), person()]
	bodies[0].platform_wall_layers = 1
	for body in bodies:
		body.collision_layer = 2
	await _push(bodies, v(1, 0), 3)
	for tick in 60:
		wall.position += v(0, 2) * TICK
		await _push(bodies, v(1, 0), 1)
	expect_at(bodies[0], 0, 2, "carried")
	expect_at(bodies[1], 0, 0, "by default")
