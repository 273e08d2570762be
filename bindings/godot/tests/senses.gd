## Sight and hearing.
extends "stage.gd"

var _events: Array[String] = []


## At x = 0, looking along +x.
func _senses(parent: Node = self) -> Node:
	var senses := add("SurefootSenses", parent)
	senses.position = v(0, 1.6)
	if not is_flat:
		senses.rotation.y = -PI / 2
	for event: String in ["noticed", "lost", "forgotten"]:
		senses.connect(event, func(_target: Node) -> void: _events.append(event))
	senses.heard.connect(func(_source: Node, _place: Variant) -> void: _events.append("heard"))
	return senses


func _noise(source: Node, reach: float) -> void:
	call_static("SurefootSenses", "make_noise", [source, reach * unit])
	await ticks(1)


func test_it_notices_loses_and_forgets() -> void:
	ground()
	block(4, 4.2, 0, 1.3)
	var senses := _senses()
	senses.memory = 1
	senses.rise_rate = 4
	var thief := person(5, 0)
	thief.add_to_group("player")
	await walk(thief, 0, 30)
	expect(senses.is_in_sight(thief) and _events.is_empty(), "it sees a head, but is not sure")
	await walk(thief, 0, 40)
	expect(senses.is_noticed(thief) and _events == ["noticed"], str(_events))
	thief.crouching = true
	await walk(thief, 1, 30)
	expect(_events == ["noticed", "lost"], "it loses one who crouches: %s" % [_events])
	expect_near(metres(senses.get_last_known_position(thief)).x, 5, "the last known place")
	await walk(thief, 0, 40)
	expect(_events[-1] == "forgotten", str(_events))
	expect(not senses.get_last_known_position(thief).is_finite(), "it knows no place")


func test_layers_range_angle_and_visibility_count() -> void:
	var senses := _senses()
	var glass := block(2, 3, 0, 3)
	glass.collision_layer = 2
	expect(senses.look_at_points([v(5, 1)]) == 0, "a wall hides")
	senses.sight_mask = 1
	expect(senses.look_at_points([v(5, 1)]) > 0.7, "one in another layer does not")
	expect(senses.look_at_points([v(-5, 1), v(25, 1)]) == 0, "behind and too far")
	var ghost := add("Marker")
	ghost.position = v(5, 1)
	ghost.add_to_group("player")
	ghost.set_meta("surefoot_visibility", 0)
	await ticks(10)
	expect(senses.get_awareness(ghost) == 0, "what cannot be seen is not")
	ghost.set_meta("surefoot_visibility", 0.5)
	await ticks(60)
	expect_near(senses.get_awareness(ghost), 0.4, "its awareness in half the light")
	ghost.free()
	await ticks(2)


func test_character_bodies_see_and_are_seen() -> void:
	var senses := _senses(person(0, 0, "CharacterBody"))
	var thief := add_shaped("CharacterBody", capsule(), 5, 0.9)
	thief.add_to_group("player")
	await ticks(3)
	expect(senses.is_in_sight(thief), "neither's own shape is in the way")


func test_a_noise_carries_as_far_as_its_range() -> void:
	var senses := _senses()
	var thief := person(-6, 0)
	await _noise(thief, 5)
	expect(_events.is_empty(), "too far")
	await _noise(thief, 7)
	expect(_events == ["heard"], str(_events))
	expect_near(senses.get_awareness(thief), 0.5, "its awareness")
	expect_near(metres(senses.get_last_known_position(thief)).x, -6, "its place")
