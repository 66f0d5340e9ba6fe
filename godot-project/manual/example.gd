extends Node2D
## What an example of the manual runs on: a node in the tree that records what it prints.
##
## Its children are the layers of the tile map example, Ground and Walls.

## A line of the page -> what it printed each time.
var printed: Dictionary[int, Array] = {}


func _init() -> void:
	var level: Node = load("res://examples/tile_map.tscn").instantiate()
	for layer: String in ["Ground", "Walls"]:
		add_child(level.get_node("%" + layer).duplicate())
	level.free()


## Runs the statements, and then gives the callbacks a click and two physics frames.
func play() -> void:
	await call(&"run")
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	get_viewport().push_input(click)
	await get_tree().physics_frame
	await get_tree().physics_frame


## An example that is a list of statements becomes this method.
func run() -> void:
	pass


## Stands in for print().
func record(line: int, ...values: Array) -> void:
	printed.get_or_add(line, []).append("".join(values.map(str)))
