## What the suites build with. Lengths are metres with y up, which in 2D become pixels with y down.
extends Node

const PIXELS := 50.0
const GRAVITY := 20.0
const TICK := 1.0 / 60.0

var is_flat := false
var errors: Array[String] = []
var faults: Array[String] = []
var checks := 0
var unit: float:
	get:
		return PIXELS if is_flat else 1.0


func expect(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		faults.append(what)


func expect_near(value: float, wanted: float, what: String, tolerance := 0.02) -> void:
	expect(absf(value - wanted) <= tolerance, "%s is %f, not %f" % [what, value, wanted])


func expect_at(node: Node, x: float, y: float, what: String, tolerance := 0.02) -> void:
	var found := at(node)
	var holds := found.distance_to(Vector2(x, y)) <= tolerance
	expect(holds, "%s: it is at %s, not (%s, %s)" % [what, found, x, y])


## Since the last call there must have been one error, which names the node and holds the words.
func expect_error(node: Node, words: String) -> void:
	var holds := errors.size() == 1 and words in errors[0] and node.name in errors[0]
	expect(holds, "wanted one error about %s, but got %s" % [words, errors])
	errors.clear()


func v(x: float, y: float, z := 0.0) -> Variant:
	if is_flat:
		return Vector2(x, -y) * PIXELS
	return Vector3(x, y, z)


func metres(vector: Variant) -> Vector2:
	return Vector2(vector.x, -vector.y if is_flat else vector.y) / unit


func at(node: Node) -> Vector2:
	return metres(node.global_position)


func make(kind: String) -> Variant:
	return ClassDB.instantiate(kind + ("2D" if is_flat else "3D"))


func call_static(kind: String, method: String, arguments: Array) -> Variant:
	var prefix := [kind + ("2D" if is_flat else "3D"), method]
	return ClassDB.callv("class_call_static", prefix + arguments)


func add(kind: String, parent: Node = self) -> Node:
	var node: Node = make(kind)
	parent.add_child(node, true)
	return node


func add_shaped(kind: String, shape: Resource, x: float, y: float) -> Node:
	var node: Node = make(kind)
	var collider: Node = make("CollisionShape")
	collider.shape = shape
	node.add_child(collider)
	node.position = v(x, y)
	if kind == "AnimatableBody":
		node.sync_to_physics = false
	add_child(node, true)
	return node


func box(width: float, height: float, depth := 8.0) -> Resource:
	var shape: Resource = make("RectangleShape" if is_flat else "BoxShape")
	shape.size = v(width, height, depth).abs()
	return shape


func capsule(radius := 0.4, height := 1.8) -> Resource:
	var shape: Resource = make("CapsuleShape")
	shape.radius = radius * unit
	shape.height = height * unit
	return shape


func block(left: float, right: float, bottom: float, top: float, kind := "StaticBody") -> Node:
	return add_shaped(kind, box(right - left, top - bottom), (left + right) / 2, (bottom + top) / 2)


func ground() -> Node:
	return block(-30, 30, -1, 0)


## A person whose origin is at the feet.
func person(x := 0.0, y := 0.0, kind := "SurefootBody") -> Node:
	var body := add_shaped(kind, capsule(), x, y)
	body.get_child(0).position = v(0, 0.9)
	if "step_height" in body:
		body.step_height = 0.35 * unit
	return body


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


## One tick of Godot's movement template.
func move(body: Node, speed: float, jump := 0.0) -> void:
	var rise := jump if body.is_on_floor() else metres(body.velocity).y - GRAVITY * TICK
	body.velocity = v(speed, rise)
	body.move_and_slide()


func walk(body: Node, speed: float, count: int, jump := 0.0) -> void:
	for tick in count:
		await ticks(1)
		move(body, speed, jump if tick == 0 else 0.0)


## What a ray along +x first meets, by the engine's own physics.
func ray_hit(y: float) -> Object:
	var viewport := get_viewport()
	var hit: Dictionary
	if is_flat:
		var ray := PhysicsRayQueryParameters2D.create(v(-20, y), v(20, y))
		hit = viewport.world_2d.direct_space_state.intersect_ray(ray)
	else:
		var ray := PhysicsRayQueryParameters3D.create(v(-20, y), v(20, y))
		hit = viewport.world_3d.direct_space_state.intersect_ray(ray)
	return hit.get("collider")
