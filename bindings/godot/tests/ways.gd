## Links and lifts.
extends "stage.gd"

var _reached := []


## At the foot of a cliff that begins at x = 4 and is 4 high.
func _agent() -> Node:
	block(4, 10, -1, 4)
	var agent := add("SurefootAgent", person(-3, 0))
	agent.link_reached.connect(func(link: Node, exit: Variant) -> void: _reached = [link, exit])
	return agent


func _ladder() -> Node:
	block(-6, 4, -1, 0)
	var link := add("SurefootLink")
	link.position = v(3.5, 0)
	link.end_position = v(1, 4)
	return link


func _until_on_link(agent: Node) -> void:
	for tick in 200:
		if not agent.is_on_link():
			await ticks(1)


func test_an_agent_takes_a_link_both_ways_while_that_is_enabled() -> void:
	var agent := _agent()
	var link := _ladder()
	link.enabled = false
	expect(not agent.can_reach(v(8, 4)), "it is off")
	link.enabled = true
	agent.go_to(v(8, 4))
	await _until_on_link(agent)
	await ticks(60)
	expect(_reached == [link, v(4.5, 4)], "it has reached %s" % [_reached])
	expect_near(at(agent.get_parent()).y, 1.94, "its height after a second", 0.05)
	await ticks(180)
	expect_at(agent.get_parent(), 8, 4, "on top", 0.11)
	link.bidirectional = false
	expect(not agent.can_reach(v(0, 0)), "it is one-way")
	link.bidirectional = true
	link.speed = INF
	agent.go_to(v(0, 0))
	await ticks(160)
	expect_at(agent.get_parent(), 0, 0, "back down", 0.11)
	link.free()
	expect(agent.get_route_length(v(8, 4)) == INF, "it is gone")


func test_a_script_can_take_the_body_along() -> void:
	var agent := _agent()
	_ladder().speed = 0
	agent.go_to(v(8, 4))
	await _until_on_link(agent)
	var body := agent.get_parent()
	body.position = v(3.5, 3)
	await ticks(30)
	expect_at(body, 3.5, 3, "where it was put")
	body.position = _reached[1]
	agent.finish_link()
	await ticks(120)
	expect_at(body, 8, 4, "on top", 0.11)


func test_a_link_is_finished_whatever_happens_and_rolls_back() -> void:
	var agent := _agent()
	var link := _ladder()
	var rollback := add("SurefootRollback")
	agent.go_to(v(8, 4))
	await _until_on_link(agent)
	await ticks(60)
	var saved := var_to_bytes(rollback.save())
	await ticks(90)
	var first: int = agent.get_parent().get_state_hash()
	expect(rollback.restore(bytes_to_var(saved)), "the state is read")
	await ticks(90)
	expect(agent.get_parent().get_state_hash() == first, "the same bits")
	rollback.restore(bytes_to_var(saved))
	link.free()
	agent.stop()
	await ticks(90)
	expect_at(agent.get_parent(), 4.5, 4, "at its end")


func test_an_agent_rides_a_lift() -> void:
	var agent := _agent()
	block(-6, 1, -1, 0)
	var deck := block(1, 4, 3.8, 4, "AnimatableBody")
	add("SurefootLift", deck).stops = [v(2.5, -0.1), v(2.5, 3.9)]
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for height: float in [-0.1, 3.9]:
		tween.tween_interval(2)
		tween.tween_property(deck, "position", v(2.5, height), 1)
	agent.go_to(v(8, 4))
	await ticks(110)
	expect(at(agent.get_parent()).x < 1, "it waits")
	await ticks(400)
	expect_at(agent.get_parent(), 8, 4, "on top", 0.11)


func test_bad_links_and_lifts() -> void:
	_agent()
	var link := _ladder()
	for property: String in ["speed", "travel_cost", "end_position"]:
		var good: Variant = link.get(property)
		link.set(property, good * NAN)
		await ticks(3)
		expect_error(link, property)
		link.set(property, good)
	var orphan := add("SurefootLift")
	await ticks(3)
	expect_error(orphan, "AnimatableBody")
	var lift := add("SurefootLift", block(-1, 1, 9, 9.2, "AnimatableBody"))
	await ticks(3)
	expect_error(lift, "stops")
	lift.stops = [v(0, 9), v(0, 20)]
	await ticks(3)
	expect_error(lift, "stops[0]")
	lift.get_parent().free()
	await ticks(3)
