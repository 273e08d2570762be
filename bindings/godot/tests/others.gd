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
