## Plays the demo by its input. With a window, it saves a picture to the path after `--`.
extends SceneTree

var _player: Node3D
var _faults := 0


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	root.add_child(main)
	_player = main.get_node("Player")
	var guard: Node3D = main.get_node("Guard1")
	await _walk_to(Vector3(-4, 0, 3))
	await _until("a guard notices", func() -> bool: return guard.get_node("Alarm").visible)
	await _walk_to(Vector3(-7, 0, 1.5))
	await _walk_to(Vector3(-7, 0, -4.5))
	await _until("the guard takes the stairs", func() -> bool: return guard.position.y > 0.7)
	for path in OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(path)
		quit(_faults)
		return
	await _until("it catches up", func() -> bool: return _is_near(guard.position, 1.2))
	for name: String in ["Guard1", "Guard2", "Guard3"]:
		main.get_node(name).queue_free()
	await _walk_to(Vector3(4, 0, -6))
	var lift: Node3D = main.get_node("Lift")
	await _until("the lift leaves", func() -> bool: return lift.position.y > 1)
	await _until("the lift comes", func() -> bool: return lift.position.y < 0.11)
	await _walk_to(Vector3(6.5, 0, -6))
	await _until("the lift goes up", func() -> bool: return _player.position.y > 3.99)
	await _walk_to(Vector3(10, 0, -6))
	await _until("it is on the tower", func() -> bool: return _is_near(Vector3(10, 4, -6), 0.3))
	print("the demo: %d faults" % _faults)
	quit(_faults)


func _is_near(place: Vector3, distance: float) -> bool:
	return _player.position.distance_to(place) < distance


func _until(what: String, holds: Callable) -> void:
	for tick in 900:
		await physics_frame
		if holds.call():
			return
	print("FAIL: waited in vain until ", what)
	_faults += 1


func _walk_to(place: Vector3) -> void:
	await _until("the player is at %s" % place, _steer.bind(place))


## Gives whether the player is there.
func _steer(place: Vector3) -> bool:
	var way := (place - _player.position) * Vector3(1, 0, 1)
	var is_there := way.length() < 0.2
	way = Vector3.ZERO if is_there else way.normalized()
	var presses := {ui_left = -way.x, ui_right = way.x, ui_up = -way.z, ui_down = way.z}
	for action: StringName in presses:
		Input.action_press(action, maxf(presses[action], 0))
	return is_there
