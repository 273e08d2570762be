## The scenes of bindings/README.md, whose hashes all bindings share. 2D too is in metres, y up.
extends "stage.gd"

const DT := 1.0 / 64.0
const PROFILE := [[-8, 5], [-8, 0], [2, 0], [6, 1], [8, 1], [8, 1.25], [12, 1.25], [12, 5]]
const CLIPS := [Vector2(0, 0), Vector2(0, 6), Vector2(90, 6), Vector2(180, 6), Vector2(-90, 6)]
## A body is smaller than its shape by a 45th of the radius on every side. These make it 0.4 by 1.8,
## to the last bit.
const RADIUS := 0.4 * 45 / 44
const HEIGHT := 1.8 + 2 * RADIUS / 45 - 1e-7

var _hash := -0x340d631b7bdddcdb


func v(x: float, y: float, z := 0.0) -> Variant:
	if is_flat:
		return Vector2(x, y)
	return Vector3(x, y, z)


func _fold(word: int) -> void:
	_hash = (_hash ^ (word & 0xffffffff)) * 0x100000001b3


func _fold_long(long: int) -> void:
	_fold(long)
	_fold(long >> 32)


func _fold_floats(floats: PackedFloat32Array) -> void:
	for word in floats.to_byte_array().to_int32_array():
		_fold(word)


func _fold_vector(vector: Variant) -> void:
	_fold_floats([vector.x, vector.y] + ([] if is_flat else [vector.z]))


func _part(kind: String, shape: Resource, key: int, place: Variant) -> Node:
	var node := add_shaped(kind, shape, 0, 0)
	node.position = place
	node.set_meta("surefoot_key", key)
	return node


func _level() -> void:
	var shape: Resource = make("ConcavePolygonShape")
	var points := []
	var corners := []
	for point: Array in PROFILE:
		for z: float in [0] if is_flat else [-4, 4]:
			points.append(v(point[0], point[1], z))
	var each := 2 if is_flat else 3
	for first in points.size() - each + 1:
		corners += points.slice(first, first + each)
	shape.call("set_segments" if is_flat else "set_faces", corners)
	_part("StaticBody", shape, 1, v(0, 0))
	if not is_flat:
		_part("StaticBody", box(20, 8, 1), 3, v(2, 2, -4.5))
		_part("StaticBody", box(20, 8, 1), 4, v(2, 2, 4.5))


## Gives the node that drives it.
func _character(driver: String, place: Variant) -> Node:
	var body := add_shaped("SurefootBody", capsule(RADIUS / unit, HEIGHT / unit), 0, 0)
	body.get_child(0).position = v(0, 0.9)
	body.position = place
	body.up_direction = v(0, 1)
	body.step_height = 0.35
	body.collision_layer = 2
	var node := add(driver, body)
	node.automatic = false
	node.turn_body = false
	node.gravity = 20
	return node


func _set_all(node: Node, values: Dictionary) -> void:
	for property: String in values:
		node.set(property, values[property])


func _fold_tick(motor: Node, patrol: Node, guard: Node, rail: Object) -> void:
	var hero := motor.get_parent()
	for node: Node in [hero, motor, patrol]:
		_fold_long(node.get_state_hash())
	_fold_vector(hero.position)
	_fold_vector(hero.get_own_velocity())
	_fold(int(hero.is_on_floor()))
	# The addon's 2D directions are for y down.
	var flip: Variant = v(1, -1 if is_flat else 1, 1)
	var vectors := [hero.get_own_velocity() * flip, motor.get_facing() * flip]
	var direction: float = call_static("SurefootBlend", "direction_of", vectors)
	_fold_floats([1000.0 if is_nan(direction) else direction])
	_fold_floats(
		call_static("SurefootBlend", "weights_of", [PackedVector2Array(CLIPS), direction, 4])
	)
	_fold_floats([guard.look_at_points([hero.position, patrol.position])])
	_fold_floats([rail.get_closest_offset(hero.position)])


func test_the_walker_has_the_hash_of_rust() -> void:
	_level()
	var platform := _part("AnimatableBody", box(2, 0.25, 2), 2, v(-6, 0.5))
	var motor := _character("SurefootMotor", v(-6, 1))
	var hero := motor.get_parent()
	_set_all(motor, {speed = 6, acceleration = 40, braking = 60})
	_set_all(motor, {jump_height = 1.25, short_jump_height = 0.25})
	var follower := _character("SurefootWallFollower", v(4, 1, 2))
	_set_all(follower, {speed = 3, heading = v(1, 0, 0.5)})
	var guard := add("SurefootSenses")
	_set_all(
		guard, {automatic = false, sight_range = 20, keep_margin = 4, position = v(-7, 1.5, 3)}
	)
	if not is_flat:
		guard.basis = Basis(Vector3.BACK, Vector3.UP, Vector3.LEFT)
	var rail: Object = call_static(
		"SurefootRail", "through", [[v(-8, 2), v(0, 3, 2), v(12, 2, -2)]]
	)

	var saved: Array[Dictionary] = []
	for tick in 512:
		if tick == 104:
			saved = [hero.save_state(), motor.save_state()]
			for byte: int in saved[0].character + saved[1].motor:
				_fold(byte)
		elif tick == 160:
			hero.restore_state(saved[0])
			motor.restore_state(saved[1])
		platform.position = v(-6 + tick / 256.0, 0.5)
		motor.stick = v(0, 0) if tick < 32 else v(1, 0, 0.25) if tick < 384 else v(-0.5, 0, -0.5)
		motor.jump = tick >= 96 and tick < 112
		motor.step(DT)
		follower.step(DT)
		_fold_tick(motor, follower.get_parent(), guard, rail)
	_fold_long(call_static("SurefootWorld", "get_hash", [hero]))
	_expect_hash("")


func _expect_hash(scene: String) -> void:
	var words := [scene, "2d" if is_flat else "3d", _hash >> 32 & 0xffffffff, _hash & 0xffffffff]
	var line := "%s%s %08x%08x" % words
	var reference := FileAccess.get_file_as_string(OS.get_environment("SUREFOOT_REFERENCE"))
	expect(line in reference.split("\n"), "%s is no line of the reference" % line)


func _plan(x: float, z: float) -> Variant:
	return v(x, z) if is_flat else v(x, 0, z)


func _crowd() -> Array[Node]:
	var floor_place: Variant = v(0, 0 if is_flat else -0.5)
	_part("StaticBody", box(24, 12 if is_flat else 1, 12), 1, floor_place)
	for key: int in [2, 3]:
		var place: Variant = _plan(0, 7 * key - 17.5) + v(0, 0 if is_flat else 1.5)
		_part("StaticBody", box(1, 5 if is_flat else 3, 5), key, place)
	var agents: Array[Node] = []
	for x: float in [-6, 6]:
		for z: float in [-3, -1, 1, 3]:
			var agent := _character("SurefootAgent", _plan(x, z))
			var body := agent.get_parent()
			body.collision_mask = 3
			if is_flat:
				body.motion_mode = body.MOTION_MODE_FLOATING
				body.get_child(0).shape = CircleShape2D.new()
				body.get_child(0).shape.radius = 0.5 * 45 / 44
				body.get_child(0).position = Vector2.ZERO
			_set_all(agent, {speed = 3, arrival_distance = (0.5 if is_flat else 0.4) / 8})
			agent.go_to(_plan(-x, z))
			agents.append(agent)
	agents[0].priority = 1
	return agents


func test_the_crowd_has_the_hash_of_rust() -> void:
	var agents := _crowd()
	_fold_floats([agents[0].get_route_length(_plan(6, -3))])
	var saved := {}
	for tick in 768:
		for agent in agents:
			if tick == 128:
				saved[agent] = [agent.get_parent().save_state(), agent.save_state()]
				for byte: int in saved[agent][0].character + saved[agent][1].agent:
					_fold(byte)
			elif tick == 192:
				agent.get_parent().restore_state(saved[agent][0])
				agent.restore_state(saved[agent][1])
		agents[0].step_all(DT)
		for agent in agents:
			_fold_long(agent.get_parent().get_state_hash())
			_fold(int(agent.get_status() == agent.STATUS_ARRIVED))
	_expect_hash("crowd-")
