## Other bodies, areas and rays.
extends "stage.gd"


func _crate(x: float, mass: float) -> Node:
	var crate := add_shaped("RigidBody", box(1, 1, 1), x, 0.5)
	crate.mass = mass
	crate.physics_material_override = PhysicsMaterial.new()
	crate.physics_material_override.friction = 0.5
	return crate


func test_areas_and_rays_notice_it() -> void:
	ground()
	var area := add_shaped("Area", box(1, 1), 3, 1)
	var entered := []
	area.body_entered.connect(entered.append)
	var body := person()
	await walk(body, 4, 60)
	expect(entered == [body], "the area has met %s" % [entered])
	expect(ray_hit(1) == body, "a ray hits it")
	expect_at(body, 4, 0, "the area is no wall")


func test_a_ball_bounces_off_it() -> void:
	ground()
	var body := person()
	var ball := add_shaped("RigidBody", capsule(0.2, 0.4), -2, 1)
	ball.gravity_scale = 0
	ball.linear_velocity = v(3, 0)
	await walk(body, 0, 90)
	expect(at(ball).x < -0.5, "the ball is at %s" % at(ball))
	expect_at(body, 0, 0, "it holds its ground")


func test_rigid_bodies_block_it_and_can_be_pushed() -> void:
	ground()
	var crate := _crate(2, 10)
	var body := person()
	await walk(body, 3, 120)
	expect_at(crate, 2, 0.5, "not pushed", 0.08)
	expect(body.get_last_slide_collision().get_collider() == crate, "the collider")
	body.push_force = 400 * unit
	await walk(body, 3, 120)
	expect(at(crate).x > 5 and at(crate).x > at(body).x + 0.8, "pushed to %s" % at(crate))
	crate.mass = 1000
	await walk(body, 3, 60)
	var before := at(crate)
	await walk(body, 3, 60)
	expect_at(crate, before.x, before.y, "too heavy")


func test_a_character_body_does_not_shove_it() -> void:
	ground()
	var body := person()
	var other := person(-2, 0, "CharacterBody")
	for tick in 180:
		await walk(other, 3, 1)
		move(body, 0)
	expect_at(body, 0, 0, "it holds its ground", 0.07)
	expect_near(at(body).x - at(other).x, 0.8, "the distance between them")


func test_bodies_block_each_other_by_layers_and_masks() -> void:
	ground()
	var body := person()
	var other := person(9, 0)
	await walk(body, 4, 2)
	other.position = v(2, 0)
	await walk(body, 4, 60)
	expect_at(body, 1.2, 0, "at one that is only put there")
	expect(body.is_on_wall(), "which is a wall")
	expect(body.get_last_slide_collision().get_collider() == other, "the collider")
	expect_at(other, 2, 0, "that stays")
	other.collision_layer = 2
	await walk(body, 4, 60)
	expect(at(body).x > 5, "it passes one in another layer")
	other.free()
	await walk(body, -4, 60)
	expect(at(body).x < 1.5, "and one that is freed")


func test_exceptions_let_it_through() -> void:
	ground()
	var body := person()
	var passed := [block(1, 2, 0, 3), block(3, 4, 0, 3), person(5, 0)]
	for other: Node in passed:
		body.add_collision_exception_with(other)
	await walk(body, 6, 70)
	expect_at(body, 7, 0, "through all three")
	expect(body.get_collision_exceptions().size() == 3, "the engine knows of them")
	body.remove_collision_exception_with(passed[0])
	passed[2].free()
	await walk(body, -6, 70)
	expect_at(body, 2.4, 0, "back to the first")


func test_it_stands_on_another_until_that_goes() -> void:
	ground()
	var lower := person()
	var upper := person(0, 2.5)
	for tick in 60:
		await walk(lower, 0, 1)
		move(upper, 0)
	expect_at(upper, 0, 1.8, "on its head")
	expect(upper.is_on_floor() and at(lower).length() < 0.01, "both stand")
	lower.position = v(5, 0)
	await walk(upper, 0, 40)
	expect_at(upper, 0, 0, "on the ground")


## Each tick moves the lower and the upper, in either order.
func _carry(pair: Array, speed: float, count: int, jump := 0.0) -> void:
	for tick in count:
		await ticks(1)
		for body: Node in pair:
			var is_lower := body.get_index() == 1
			move(body, speed if is_lower else 0.0, jump if tick == 0 and is_lower else 0.0)


func test_a_body_carries_one_that_stands_on_it() -> void:
	ground()
	var lower := person()
	var upper := person(0, 1.9)
	block(9, 10, 2, 4)
	await _carry([lower, upper], 0, 20)
	await _carry([lower, upper], 3, 60)
	expect_at(upper, 3, 1.8, "carried")
	expect_near(metres(upper.get_platform_velocity()).x, 3, "the platform's velocity")
	expect_near(metres(upper.get_own_velocity()).length(), 0, "its own")
	await _carry([upper, lower], 3, 60)
	await _carry([upper, lower], 0, 1)
	expect_at(upper, 6, 1.8, "carried though it steps first")
	await _carry([lower, upper], 0, 15, 5)
	expect(at(lower).y > 0.5 and upper.is_on_floor(), "both jump")
	await _carry([lower, upper], 0, 30)
	expect_at(upper, 6, 1.8, "after the jump")
	await _carry([lower, upper], 3, 120)
	expect(at(upper).x < 9.3 and at(upper).y < 0.01, "a beam sweeps it off, to %s" % at(upper))
	expect_at(lower, 12, 0, "the lower goes on", 0.3)


func test_a_lift_takes_one_body_on_top_of_another() -> void:
	var lift := block(-2, 2, -1, 0, "AnimatableBody")
	var pair := [person(), person(0, 1.9)]
	await _carry(pair, 0, 20)
	for tick in 60:
		lift.position += v(1, 2) * TICK
		await _carry(pair, 0, 1)
		expect(pair[0].get_crusher() == null, "it is crushed")
	expect_at(pair[0], 1, 2, "the lower")
	expect_at(pair[1], 1, 3.8, "the upper")


func test_a_rider_rolls_back() -> void:
	ground()
	var lower := person()
	var upper := person(0, 1.9)
	var rollback := add("SurefootRollback")
	await _carry([upper, lower], 0, 20)
	await _carry([upper, lower], 2, 20)
	var saved := var_to_bytes(rollback.save())
	await _carry([upper, lower], 2, 20)
	var first: int = upper.get_state_hash()
	expect(rollback.restore(bytes_to_var(saved)), "the state is read")
	await _carry([upper, lower], 2, 20)
	expect(upper.get_state_hash() == first and at(upper).y > 1.7, "the same bits")
