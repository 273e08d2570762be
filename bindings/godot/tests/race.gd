## Times `move_and_slide()` against that of CharacterBody3D, and what a large level costs.
extends SceneTree

const Stage := preload("stage.gd")
const BODIES := 200
const TICKS := 300
## So few bodies are timed together that other processes seldom cut in.
const BATCH := 20


func _initialize() -> void:
	await physics_frame
	var ours := await _in_stage(_crowd.bind("SurefootBody"))
	var theirs := await _in_stage(_crowd.bind("CharacterBody"))
	print(
		(
			"move_and_slide: %.2f µs, against %.1f µs: %.1f times as fast"
			% [ours, theirs, theirs / ours]
		)
	)
	for count: int in [1000, 10000]:
		var tick := await _in_stage(_boxes.bind(count))
		print("a tick among %d static bodies: %.0f µs" % [count, tick])
	print("a tick on one body of 5000 shapes: %.0f µs" % await _in_stage(_shapes))
	quit()


func _in_stage(run: Callable) -> float:
	var stage := Stage.new()
	root.add_child(stage)
	var microseconds: float = await run.call(stage)
	stage.free()
	return microseconds


## The median of the batches, for one body. They run and jump at random.
func _time(stage: Stage, bodies: Array[Node]) -> float:
	var times: Array[float] = []
	await stage.ticks(2)
	for tick in TICKS:
		await stage.ticks(1)
		for body in bodies:
			if randf() < 0.02:
				body.set_meta("run", Vector3(5, 0, 0).rotated(Vector3.UP, randf() * TAU))
			var rise: float = body.velocity.y - Stage.GRAVITY * Stage.TICK
			if body.is_on_floor():
				rise = 6 if randf() < 0.002 else 0
			body.velocity = body.get_meta("run", Vector3.ZERO) + Vector3.UP * rise
		for first in range(0, bodies.size(), BATCH):
			var batch := bodies.slice(first, first + BATCH)
			var start := Time.get_ticks_usec()
			for body: Node in batch:
				body.move_and_slide()
			times.append(float(Time.get_ticks_usec() - start) / batch.size())
	times.sort()
	return times[times.size() / 2]


## On hills of 20,000 triangles, among 400 boxes that are part of the same mesh.
func _crowd(stage: Stage, kind: String) -> float:
	seed(1)
	var faces := PackedVector3Array()
	for square in 10000:
		for corner: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1)]:
			faces.append(_hill(Vector2(square % 100, square / 100) + corner))
		for corner: Vector2 in [Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]:
			faces.append(_hill(Vector2(square % 100, square / 100) + corner))
	for box in 400:
		var place := _hill(Vector2(randf_range(20, 80), randf_range(20, 80)))
		faces += Transform3D(Basis(Vector3.UP, box), place) * BoxMesh.new().get_faces()
	var level := ConcavePolygonShape3D.new()
	level.set_faces(faces)
	stage.add_shaped("StaticBody", level, 0, 0)
	var bodies: Array[Node] = []
	for k in BODIES:
		bodies.append(stage.person(0, 0, kind))
		bodies[k].position = _hill(Vector2(randf_range(30, 70), randf_range(30, 70))) + Vector3.UP
		bodies[k].collision_layer = 2
	return await _time(stage, bodies)


func _hill(place: Vector2) -> Vector3:
	return Vector3(place.x, sin(place.x / 4) * sin(place.y / 5), place.y)


func _shapes(stage: Stage) -> float:
	var level: Node = stage.make("StaticBody")
	var shape := stage.box(2, 1, 2)
	for k in 5000:
		var box := CollisionShape3D.new()
		box.shape = shape
		box.position = Vector3(k % 100 * 2 - 100, -0.5, k / 100 * 2 - 50)
		level.add_child(box)
	stage.add_child(level)
	return await _time(stage, [stage.person()])


func _boxes(stage: Stage, count: int) -> float:
	var shape := stage.box(2, 1, 2)
	for k in count:
		var box := stage.add_shaped("StaticBody", shape, k % 100 * 2 - 100, -0.5)
		box.position.z = k / 100 * 2 - 50
		box.name = str(k)
	return await _time(stage, [stage.person()])
