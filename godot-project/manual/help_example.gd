extends "example.gd"
## The editor's help keeps its examples short, and takes these names for granted.

const WATER := 1
const SAND := 2

var grid := PathGrid.create(Rect2i(0, 0, 9, 9))
var start := Vector2i(1, 1)
var goal := Vector2i(7, 4)
var goal_cell := goal
var clicked_cell := goal
var beacon := goal
var beacon_cell := goal
var unit := self
var positions := PackedVector2Array([start])
var speed := 1.0


func _init() -> void:
	super()
	add_child(Line2D.new(), true)
