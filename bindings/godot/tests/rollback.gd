## Going back, and playing the same ticks again.
extends "stage.gd"

var _lift: Node
var _runner: Node
var _motor: Node
var _senses: Node
var _rollback: Node
var _stepped: Array[Node] = []


func _build() -> void:
	ground()
	block(6, 7, 0, 3)
	_lift = block(-3, 3, 0, 0.3, "AnimatableBody")
	_runner = person(-1, 0.3)
	_runner.add_to_group("player")
	_motor = add("SurefootMotor", person(1, 0.3))
	var patrol := person(-5, 0)
	_senses = add("SurefootSenses", patrol)
	_senses.position = v(0, 1.6)
	_senses.field_of_view = 360
	_stepped = [_motor, add("SurefootWallFollower", patrol), _senses]
	for node in _stepped:
		node.automatic = false
	_rollback = add("SurefootRollback")


## Gives all that can be told of the tick.
func _play(tick: int) -> Array:
	_lift.position = v(tick / 50.0, 0.15 + tick / 100.0)
	move(_runner, sin(tick / 20.0) * 3, 5 if tick % 50 == 0 else 0)
	_motor.stick = v(cos(tick / 10.0), 0, 0.1) / unit
	_motor.jump = tick % 40 > 25
	var seen := [_runner.position, _runner.is_on_floor(), _runner.get_state_hash()]
	for node in _stepped:
		node.step(TICK)
		seen.append(node.get_parent().transform)
	return seen + [_motor.get_state_hash(), _senses.get_awareness(_runner)]


func test_the_same_ticks_give_the_same_bits_within_one_frame() -> void:
	_build()
	var saved: Array[PackedByteArray] = []
	var first := []
	for tick in 120:
		await ticks(1)
		saved.append(var_to_bytes(_rollback.save()))
		first.append(_play(tick))
	expect(first[-1][-1] > 0 and first[-1][0] != first[60][0], "something has happened")
	for from: int in [90, 55, 30, 1]:
		expect(_rollback.restore(bytes_to_var(saved[from])), "the state is read")
		var again := range(from, 120).map(_play)
		expect(again == first.slice(from), "from tick %d" % from)


func test_a_state_goes_to_another_copy_of_the_scene() -> void:
	_build()
	await ticks(1)
	range(40).map(_play)
	var saved: Dictionary = _rollback.save()
	var first := range(40, 100).map(_play)
	for child in get_children():
		child.free()
	_build()
	expect(_rollback.restore(saved), "the state is read")
	expect(range(40, 100).map(_play) == first, "the same ticks")
