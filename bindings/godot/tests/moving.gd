## A body in place of Godot's own.
extends "stage.gd"


func test_it_has_the_members_and_defaults_of_a_character_body() -> void:
	var theirs := add("CharacterBody")
	var ours := add("SurefootBody")
	for property in ClassDB.class_get_property_list(theirs.get_class(), true):
		var member: String = property.name
		if property.type != TYPE_NIL:
			expect(ours.get(member) == theirs.get(member), member + " differs")
	for method in ClassDB.class_get_method_list(theirs.get_class(), true):
		expect(ours.has_method(method.name), method.name + " is absent")
	for member in ClassDB.class_get_integer_constant_list(theirs.get_class(), true):
		var value := ClassDB.class_get_integer_constant(theirs.get_class(), member)
		expect(ClassDB.class_get_integer_constant(ours.get_class(), member) == value, member)


func test_a_collision_has_the_methods_of_a_kinematic_one() -> void:
	var suffix := "2D" if is_flat else "3D"
	var ours := {}
	for method in ClassDB.class_get_method_list("SurefootCollision" + suffix, true):
		ours[method.name] = method.args.map(func(argument: Dictionary) -> int: return argument.type)
	for method in ClassDB.class_get_method_list("KinematicCollision" + suffix, true):
		var types: Array = method.args.map(func(argument: Dictionary) -> int: return argument.type)
		var holds: bool = method.name in ours and ours[method.name].slice(0, types.size()) == types
		expect(holds, method.name + " differs")


func test_a_jump_and_a_wall_go_as_with_a_character_body() -> void:
	ground()
	block(6, 7, 0, 5)
	block(-9, 9, 2.4, 3)
	var pair := [person(0, 0.5), person(0, 0.5, "CharacterBody")]
	pair[0].collision_layer = 2
	pair[1].collision_layer = 2
	await ticks(2)
	for tick in 130:
		await ticks(1)
		for body: Node in pair:
			move(body, 4.5, 7.0 if tick == 20 else 0.0)
		for question in ["is_on_floor", "is_on_wall", "is_on_ceiling", "is_on_floor_only"]:
			expect(pair[0].call(question) == pair[1].call(question), "%s at %d" % [question, tick])
		expect_near(at(pair[0]).distance_to(at(pair[1])), 0, "the gap at %d" % tick, 0.01)
		var difference := metres(pair[0].velocity - pair[1].velocity).length()
		expect_near(difference, 0, "the velocities' difference at %d" % tick)
	expect(pair[0].get_gravity() == pair[1].get_gravity(), "the gravity")
	expect(pair[0].get_wall_normal().is_equal_approx(v(-1, 0) / unit), "the wall's normal")
	expect(pair[0].get_floor_normal().is_equal_approx(v(0, 1) / unit), "the floor's normal")


func test_it_takes_stairs_up_and_down() -> void:
	ground()
	for step in 5:
		block(2 + 0.4 * step, 9, 0, 0.25 * (step + 1))
	var body := person()
	var climbed := 0.0
	for tick in 90:
		await walk(body, 4, 1)
		climbed += body.get_climbed() / unit
	expect_at(body, 6, 1.25, "on top")
	expect_near(climbed, 1.25, "the height climbed")
	for tick in 90:
		await walk(body, -4, 1)
		expect(body.is_on_floor(), "it stays on the stairs")
	body.step_height = 0.2 * unit
	await walk(body, 4, 90)
	expect(at(body).x < 2 and body.is_on_wall(), "a step that is too high is a wall")


func test_slopes_count_by_floor_max_angle() -> void:
	ground()
	var ramp := block(-10, 10, -0.01, 0.01)
	ramp.position = v(2, 0)
	ramp.set_indexed("rotation" if is_flat else "rotation:z", deg_to_rad(-30 if is_flat else 30))
	var body := person()
	await walk(body, 4, 60)
	expect_near(rad_to_deg(body.get_floor_angle()), 30, "the floor's angle", 0.1)
	expect_near(metres(body.get_real_velocity()).x, 4, "the speed on the ground plan")
	body.floor_constant_speed = true
	await walk(body, 4, 2)
	expect_near(metres(body.get_real_velocity()).length(), 4, "the speed along the slope")
	body.floor_max_angle = deg_to_rad(20)
	await walk(body, 0, 10)
	expect(body.is_on_wall_only() and metres(body.get_position_delta()).y < 0, "it slides down")


func test_collisions_name_their_nodes() -> void:
	var floor_node := ground()
	var wall := block(2, 3, 0, 3)
	var body := person(0, 1)
	var landings: Array[float] = []
	body.landed.connect(func(speed: float) -> void: landings.append(speed / unit))
	await walk(body, 4, 60)
	expect(landings.size() == 1 and absf(landings[0] - sqrt(2 * GRAVITY)) < 0.4, str(landings))
	expect(body.get_slide_collision_count() == 1, "it hits one thing")
	var hit: Object = body.get_last_slide_collision()
	expect(hit.get_collider() == wall and hit.get_collider_rid() == wall.get_rid(), "the collider")
	expect(hit.get_collider_shape() == wall.get_child(0), "its shape")
	expect(hit.get_local_shape() == body.get_child(0), "the body's shape")
	expect_near(metres(hit.get_position()).x, 2, "the point")
	expect_near(hit.get_angle(), PI / 2, "the angle")
	expect_near(metres(hit.get_remainder()).x, 4 * TICK, "the remainder", 0.001)
	expect(body.get_floor_collision().get_collider() == floor_node, "the floor")
	body.velocity = v(0, -1)
	expect(body.move_and_slide(), "pressing down is a collision")
	expect(body.get_slide_collision(0).get_collider() == floor_node, "with the floor")
	wall.free()
	expect(hit.get_collider() == null and hit.get_collider_shape() == null, "a freed collider")


func test_up_can_be_down() -> void:
	block(-9, 9, 4, 5)
	var body := person()
	body.up_direction = v(0, -1)
	for tick in 60:
		await ticks(1)
		body.velocity += v(0, GRAVITY * TICK)
		body.move_and_slide()
	expect_at(body, 0, 2.2, "under the ceiling")
	expect(body.is_on_floor(), "which is its floor")


func test_it_crouches_and_stands_up_where_there_is_room() -> void:
	ground()
	block(2, 4, 1.2, 1.3)
	var body := person()
	body.crouching = true
	await walk(body, 3, 60)
	expect(ray_hit(1.6) == null and ray_hit(0.5) == body, "rays meet a low body")
	body.crouching = false
	await walk(body, 0, 5)
	expect(body.is_crouched(), "there is no room")
	await walk(body, 3, 60)
	expect_at(body, 6, 0, "through")
	expect(not body.is_crouched() and ray_hit(1.6) == body, "it stands")


func test_it_follows_changes_to_its_shape() -> void:
	ground()
	block(2, 20, 1.2, 2)
	var body := person()
	var collider := body.get_child(0)
	await walk(body, 3, 60)
	expect(body.is_on_wall(), "too tall")
	collider.shape.height = unit
	collider.position = v(0, 0.5)
	await walk(body, 3, 30)
	expect(at(body).x > 3 and absf(at(body).y) < 0.01, "resized")
	body.position = v(0, 0)
	collider.shape = capsule(0.9)
	collider.position = v(0, 0.9)
	await walk(body, 3, 60)
	expect(at(body).x < 1.2, "replaced")
	collider.disabled = true
	await walk(body, 0, 30)
	expect(at(body).y < -1, "with no shape it falls through")


func test_max_drop_guards_a_ledge() -> void:
	block(-5, 2, -1, 0)
	var body := person()
	body.max_drop = 0.5 * unit
	await walk(body, 0, 2)
	expect_near(metres(body.find_ledge(3 * unit, unit)).x, 2, "the way to the ledge", 0.06)
	await walk(body, 4, 90)
	expect(body.is_on_floor() and at(body).x < 2.4, "it stays")


func test_apply_floor_snap_reaches_one_step_down() -> void:
	ground()
	var body := person(0, 1)
	await ticks(1)
	body.apply_floor_snap()
	expect_at(body, 0, 1, "too high")
	body.position = v(0, 0.3)
	body.apply_floor_snap()
	expect_at(body, 0, 0, "snapped")
	expect(body.is_on_floor(), "on the floor")


func test_a_locked_axis_holds_3d() -> void:
	ground()
	block(2, 3, 0, 3).rotation.y = 0.6
	var body := person()
	body.axis_lock_linear_z = true
	await walk(body, 4, 90)
	expect(body.position.z == 0 and body.position.x < 2, "it does not slide off its plane")


func test_a_box_stands_on_the_very_edge_2d() -> void:
	block(-5, 0, -1, 0)
	var body := add_shaped("SurefootBody", box(0.8, 1.8), 0.35, 1)
	await walk(body, 0, 30)
	expect_at(body, 0.35, 0.9, "on its corner", 0.005)


func test_a_shape_that_it_cannot_have_gives_one_as_wide_and_tall() -> void:
	ground()
	block(2, 3, 0, 3)
	var shape: Resource = make("ConvexPolygonShape")
	shape.points = (
		[v(-0.5, 0, -0.2), v(0.5, 0, -0.2), v(0, 2)] + ([] if is_flat else [v(0, 0, 0.2)])
	)
	var body := add_shaped("SurefootBody", shape, 0, 1)
	await walk(body, 3, 60)
	expect_at(body, 1.5, 0, "at the wall")
