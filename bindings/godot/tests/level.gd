## The scene's colliders: each kind of shape, and those that move.
extends "stage.gd"


func _shapes_with_top_at_one() -> Array[Resource]:
	var ball: Resource = make("CircleShape" if is_flat else "SphereShape")
	ball.radius = unit
	var convex: Resource = make("ConvexPolygonShape")
	convex.points = [v(-2, 1, -2), v(2, 1, -2), v(0, -1, 0)] + ([] if is_flat else [v(0, 1, 2)])
	var concave: Resource = make("ConcavePolygonShape")
	var boundary: Resource = make("WorldBoundaryShape")
	var shapes: Array[Resource] = [box(2, 2), capsule(0.8, 2), ball, convex, concave, boundary]
	if is_flat:
		concave.segments = [v(-2, 1), v(2, 1)]
		boundary.distance = unit
		var segment := SegmentShape2D.new()
		segment.a = v(-2, 1)
		segment.b = v(2, 1)
		shapes.append(segment)
		return shapes
	concave.set_faces([v(-2, 1, -2), v(2, 1, -2), v(0, 1, 2)])
	boundary.plane = Plane(Vector3.UP, 1)
	var quad := ConvexPolygonShape3D.new()
	quad.points = [v(-2, 1, -2), v(2, 1, -2), v(2, 1, 2), v(-2, 1, 2)]
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 3
	terrain.map_data = [1, 1, 1, 1, 1, 1]
	shapes.append_array([CylinderShape3D.new(), quad, terrain])
	return shapes


func test_it_stands_on_every_kind_of_shape() -> void:
	for shape in _shapes_with_top_at_one():
		var solid := add_shaped("StaticBody", shape, 0, 0)
		var body := person(0, 2)
		await walk(body, 0, 40)
		expect_at(body, 0, 1, "on a " + shape.get_class())
		solid.free()
		body.free()


func test_terrain_is_cut_as_the_engine_cuts_it_3d() -> void:
	var terrain := HeightMapShape3D.new()
	terrain.map_data = [0, 0, 0, 0.04]
	add_shaped("StaticBody", terrain, 0, 0).scale = Vector3.ONE * 10
	var body := person(0, 2)
	body.position += Vector3(-1, 0, -1)
	await walk(body, 0, 40)
	var ray := PhysicsRayQueryParameters3D.create(Vector3(-1, 5, -1), Vector3(-1, -5, -1))
	ray.exclude = [body.get_rid()]
	var hit: Dictionary = body.get_world_3d().direct_space_state.intersect_ray(ray)
	expect_near(body.position.y, hit.position.y, "its height")


func test_it_stands_on_a_collision_polygon() -> void:
	var polygon := add("CollisionPolygon", add("StaticBody"))
	var corners := [v(-3, 2), v(-1, 1), v(1, 1), v(3, 2), v(0, -1)]
	polygon.polygon = corners.map(func(point: Variant) -> Vector2: return Vector2(point.x, point.y))
	var body := person(0, 2)
	await walk(body, 0, 40)
	expect_at(body, 0, 1, "in its dent")


func test_scaled_mirrored_and_sheared_colliders_count_as_drawn() -> void:
	var body := person()
	for columns: Array in [[2, 0, 3], [-1, 0, 2], [1, 1, 2]]:
		var solid := block(-2, 2, -0.5, 0.5)
		var x: Variant = v(columns[0], 0) / unit
		var y: Variant = v(columns[1], columns[2]) / unit
		if is_flat:
			solid.transform = Transform2D(x, -y, Vector2.ZERO)
		else:
			solid.basis = Basis(x, y, Vector3.BACK)
		body.position = v(0, 2)
		await walk(body, 0, 40)
		expect_at(body, 0, columns[2] / 2.0, "on %s" % [columns])
		solid.free()


func test_a_viewport_with_a_world_of_its_own_is_apart() -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	ground().reparent(viewport)
	var outside := person()
	var inside := person()
	inside.reparent(viewport)
	await walk(outside, 0, 30)
	await walk(inside, 0, 30)
	expect(inside.is_on_floor() and not outside.is_on_floor(), "only one has the floor")


func _ride(platform: Node, body: Node, count: int, velocity: Variant, jump := 0.0) -> void:
	for tick in count:
		await ticks(1)
		platform.position += velocity * TICK
		move(body, 0, jump if tick == 0 else 0.0)


func test_a_platform_carries_it_even_in_a_jump() -> void:
	var platform := block(-2, 2, -1, 0, "AnimatableBody")
	var body := person()
	await walk(body, 0, 3)
	await _ride(platform, body, 60, v(3, 1))
	expect_at(body, 3, 1, "carried")
	expect_near(metres(body.get_platform_velocity()).x, 3, "the platform's velocity")
	expect_near(metres(body.get_floor_collision().get_collider_velocity()).y, 1, "the collider's")
	expect_near(metres(body.get_own_velocity()).length(), 0, "its own")
	await _ride(platform, body, 60, v(3, 1), 5)
	expect_at(body, 6, 2, "landed where it took off", 0.06)
	body.platform_on_leave = body.PLATFORM_ON_LEAVE_DO_NOTHING
	await _ride(platform, body, 15, v(3, 0), 5)
	expect_near(at(body).x, 6.05, "its place without the platform's velocity", 0.06)


func test_a_platform_that_is_synced_to_physics_carries_it_too() -> void:
	var platform := block(-2, 2, -1, 0, "AnimatableBody")
	platform.sync_to_physics = true
	var body := person()
	await walk(body, 0, 3)
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(platform, "position", v(3, 1.5), 1)
	await walk(body, 0, 70)
	expect_at(body, 3, 2, "carried")


func test_a_body_that_is_rounded_to_pixels_still_rides_2d() -> void:
	var platform := block(-2, 2, -1, 0, "AnimatableBody")
	var body := person()
	await walk(body, 0, 3)
	for tick in 50:
		body.position = body.position.round()
		await _ride(platform, body, 1, Vector2(120, 0))
		expect(body.is_on_floor(), "it stands")
	expect_at(body, 2, 0, "carried")


func test_a_teleported_platform_leaves_it_behind() -> void:
	ground()
	var platform := block(-2, 2, 0, 1, "AnimatableBody")
	var body := person(0, 1)
	await walk(body, 0, 3)
	platform.position += v(3, 0)
	call_static("SurefootWorld", "teleported", [platform])
	await walk(body, 0, 40)
	expect_at(body, 0, 0, "dropped")
	platform.position = v(-20, 0.5)
	await walk(body, 0, 2)
	expect_at(body, 0, 0, "a far jump needs no telling")


func test_a_disc_takes_it_round_3d() -> void:
	var disc := block(-4, 4, -1, 0, "AnimatableBody")
	var body := person(2, 0)
	await walk(body, 0, 3)
	for tick in 60:
		await ticks(1)
		disc.rotate_y(PI * TICK)
		move(body, 0)
	expect_at(body, -2, 0, "half a turn on")
	expect_near(body.get_platform_angular_velocity().y, PI, "the angular velocity")


func test_a_belt_carries_it() -> void:
	var belt := ground()
	belt.set_indexed("rotation" if is_flat else "rotation:y", PI)
	belt.constant_linear_velocity = v(2, 0)
	var body := person()
	await walk(body, 0, 61)
	expect_at(body, 2, 0, "along", 0.05)


func test_a_press_crushes_it_once() -> void:
	ground()
	var press := block(-2, 2, 2, 3, "AnimatableBody")
	var body := person()
	var crushers := []
	body.crushed.connect(crushers.append)
	await _ride(press, body, 40, v(0, -1))
	expect(crushers == [press] and body.get_crusher() == press, "crushed by %s" % [crushers])
	expect_at(body, 0, 0, "above the floor")


func test_one_way_shapes_stop_only_what_comes_down_2d() -> void:
	ground()
	block(-2, 2, 0.5, 1.5).get_child(0).one_way_collision = true
	var body := person()
	await walk(body, 0, 3)
	await walk(body, 0, 60, 6)
	expect_at(body, 0, 0, "after a jump that ends inside")
	await walk(body, 0, 60, 9)
	expect_at(body, 0, 1.5, "after one right through")
	body.drop_through()
	await walk(body, 0, 40)
	expect_at(body, 0, 0, "after drop_through")
	await walk(body, 0, 60, 9)
	body.position.y += 1
	await walk(body, 0, 40)
	expect_at(body, 0, 0, "after a pixel down")
