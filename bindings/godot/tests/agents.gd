## Going somewhere.
extends "stage.gd"

var _events: Array[String] = []


func _agent(x: float, y := 0.0) -> Node:
	var agent := add("SurefootAgent", person(x, y))
	agent.arrived.connect(func() -> void: _events.append("arrived"))
	agent.blocked.connect(func() -> void: _events.append("blocked"))
	agent.no_way.connect(func(_reason: String) -> void: _events.append("no way"))
	return agent


## One that is seen from above in 2D, so that it can go round things there too.
func _roamer(x: float, aside := 0.0) -> Node:
	var agent := _agent(0)
	var body := agent.get_parent()
	body.position = _plan(x, aside)
	if is_flat:
		body.motion_mode = body.MOTION_MODE_FLOATING
		body.get_child(0).shape = capsule(0.4, 0.8)
		body.get_child(0).position = Vector2.ZERO
	return agent


func _plan(x: float, aside: float) -> Variant:
	return v(x, aside) if is_flat else v(x, 0, aside)


func _wall(x: float, aside: float, thickness: float, length: float) -> Node:
	var wall := add_shaped("StaticBody", box(thickness, length if is_flat else 6.0, length), 0, 0)
	wall.position = _plan(x, aside)
	return wall


func _open_ground() -> void:
	if not is_flat:
		add_shaped("StaticBody", WorldBoundaryShape3D.new(), 0, 0)


func _distance(agent: Node, place: Variant) -> float:
	return agent.get_parent().position.distance_to(place) / unit


func test_it_goes_round_a_wall_on_endless_ground() -> void:
	_open_ground()
	_wall(0, 0, 1, 8)
	var agent := _roamer(-3)
	var route: Variant = agent.find_route(_plan(3, 0))
	expect(route.size() >= 3 and route[-1].distance_to(_plan(3, 0)) < 0.02 * unit, str(route))
	agent.go_to(_plan(3, 0))
	await ticks(240)
	expect_near(_distance(agent, _plan(3, 0)), 0, "its distance", 0.11)
	expect(_events == ["arrived"] and agent.get_status() == agent.STATUS_ARRIVED, str(_events))
	agent.speed = 20 * unit
	agent.go_to(_plan(60, 0))
	await ticks(240)
	expect_near(_distance(agent, _plan(60, 0)), 0, "its distance from a far goal", 0.11)
	expect(agent.can_reach(agent.find_random_place(5 * unit, 1)), "a random place")
	agent.stop()
	expect(agent.get_status() == agent.STATUS_IDLE, "it is idle")


func test_it_takes_stairs_and_jumps_only_if_it_may() -> void:
	block(-3, 9, -1, 0)
	for step in 4:
		block(1 + 0.5 * step, 9, 0, 0.25 * (step + 1))
	block(6, 9, 0, 1.8)
	var agent := _agent(0)
	agent.go_to(v(4, 1))
	await ticks(120)
	expect_at(agent.get_parent(), 4, 1, "up the stairs", 0.11)
	agent.go_to(v(8, 1.8))
	await ticks(10)
	expect(_events == ["arrived", "no way"], str(_events))
	agent.jump_height = 1.2 * unit
	await ticks(180)
	expect_at(agent.get_parent(), 8, 1.8, "on the block", 0.11)


func test_it_waits_for_a_door_or_goes_as_near_as_it_can() -> void:
	block(-6, 6, -1, 0)
	var door := block(0, 1, 0, 4)
	var agent := _agent(-4)
	agent.go_to(v(4, 0))
	await ticks(30)
	expect_at(agent.get_parent(), -4, 0, "with no way")
	agent.or_nearest = true
	agent.go_to(v(4, 0))
	await ticks(120)
	expect_near(at(agent.get_parent()).x, -0.6, "the nearest place", 0.45)
	door.get_child(0).disabled = true
	await ticks(120)
	expect_at(agent.get_parent(), 4, 0, "once the door is open", 0.11)


func test_it_chases_a_body_until_that_is_freed() -> void:
	ground()
	var agent := _agent(-8)
	var thief := person()
	agent.target = thief
	await walk(thief, 2, 60)
	await walk(thief, 2, 60, 10)
	await walk(thief, 0, 150)
	expect_at(agent.get_parent(), 3.2, 0, "next to it", 0.3)
	expect_at(thief, 4, 0, "which is not pushed")
	expect("no way" not in _events, "a jump does not shake it off")
	thief.free()
	await ticks(3)
	expect_error(agent, "freed")
	expect(agent.target == null and agent.get_status() == agent.STATUS_IDLE, "it stops")


func test_it_passes_through_what_is_not_in_its_mask() -> void:
	ground()
	var agents := [_agent(-3), _agent(3)]
	for agent: Node in agents:
		agent.get_parent().collision_layer = 2
		agent.go_to(-agent.get_parent().position)
	person().collision_layer = 2
	await ticks(110)
	expect_at(agents[0].get_parent(), 3, 0, "straight through", 0.11)


func test_a_noise_goes_round_walls() -> void:
	_open_ground()
	_wall(0, 0, 1, 8)
	var senses := add("SurefootSenses", _roamer(-2).get_parent())
	var source := add("Marker")
	source.position = _plan(2, 0)
	await ticks(2)
	call_static("SurefootSenses", "make_noise", [source, 6 * unit])
	expect(senses.get_awareness(source) == 0, "not through the wall")
	call_static("SurefootSenses", "make_noise", [source, 14 * unit])
	expect(senses.get_awareness(source) > 0, "but round it")


func _swap_sides() -> Array[Node]:
	_open_ground()
	for side: float in [-1, 1]:
		_wall(0, side * 10.6, 0.5, 20)
	var agents: Array[Node] = []
	for k in 6:
		var place := Vector2(3 + k / 2 * 1.5, k / 2 - 1) * (1 if k % 2 else -1)
		agents.append(_roamer(place.x, place.y))
		agents[k].go_to(_plan(-place.x, -place.y))
	return agents


func test_two_groups_pass_through_one_door() -> void:
	var agents := _swap_sides()
	var goals := agents.map(func(agent: Node) -> Variant: return -agent.get_parent().position)
	var nearest := INF
	for tick in 900:
		await ticks(1)
		for k in 6:
			for other in k:
				nearest = minf(nearest, _distance(agents[k], agents[other].get_parent().position))
	expect(nearest > 0.77, "two come within %f" % nearest)
	for k in 6:
		expect_near(_distance(agents[k], goals[k]), 0, "the distance of %d" % k, 0.2)


func _play(agents: Array[Node], count: int) -> Array:
	for tick in count:
		agents[0].step_all(TICK)
	return agents.map(func(agent: Node) -> Variant: return agent.get_parent().transform)


func test_agents_roll_back() -> void:
	var agents := _swap_sides()
	var rollback := add("SurefootRollback")
	var halfway := _play(agents, 40)
	var saved := var_to_bytes(rollback.save())
	var first := _play(agents, 150)
	expect(rollback.restore(bytes_to_var(saved)), "the state is read")
	expect(first != halfway and _play(agents, 150) == first, "the same bits")


func test_a_new_csg_level_is_in_the_first_map_3d() -> void:
	# A scene that is changed to spends the end of a frame outside the tree.
	for wait: int in [0, 1]:
		var level := CSGCombiner3D.new()
		level.use_collision = true
		add("CSGBox", level).size = Vector3(40, 2, 40)
		await ticks(wait)
		add_child(level)
		var agent := _agent(0, 1)
		expect(agent.can_reach(v(15, 1)), "there is a way at once, after %d ticks outside" % wait)
		agent.get_parent().free()
		level.free()
		await ticks(1)


func test_the_next_wave_finds_the_level_as_it_is_now() -> void:
	ground()
	person(-20, 0)
	var first := _agent(0)
	await ticks(2)
	expect(first.can_reach(v(9, 0)), "the way is open")
	first.get_parent().free()
	block(4, 5, 0, 6)
	await ticks(2)
	expect(not _agent(0).can_reach(v(9, 0)), "it is shut")


func test_bad_input_to_an_agent() -> void:
	_open_ground()
	var agent := _roamer(0)
	agent.go_to(v(NAN, 0))
	expect_error(agent, "goal")
	agent.go_to(_plan(1e5, 1e5))
	await ticks(3)
	expect_error(agent, "too far")
	agent.stop()
	for property: String in ["speed", "jump_height", "gravity"]:
		var good: float = agent.get(property)
		agent.set(property, -1)
		await ticks(3)
		expect_error(agent, property)
		agent.set(property, good)
	var second := add("SurefootAgent", agent.get_parent())
	await ticks(3)
	expect_error(second, "another agent")
	var orphan := add("SurefootAgent")
	await ticks(3)
	expect_error(orphan, "parent")
