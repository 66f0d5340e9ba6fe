class_name Gallery
extends Control
## The menu of examples.

signal chosen(scene_path: String)

## The name of a scene in examples/ -> its title and what it shows.
const EXAMPLES := {
	"click_route": ["Click for a route", "Walls, mud, a gate, and a room that cannot be reached"],
	"sliced_search": ["A search over frames", "A little work each frame, drawn as it runs"],
	"script_graph": ["A graph in GDScript", "Two budgeted searches at once, over waypoints"],
	"maze_3d": ["A maze in 3D", "A cube walks the points of a route"],
	"field_of_view": ["Field of view", "A fan of rays beside shadowcasting, under the mouse"],
	"tactics": ["A tactics turn", "Movement range, a 2×2 unit, occupied cells, a partial route"],
	"tile_map": ["A tile map", "A unit walks on two TileMapLayers, under the debug view"],
}


func _ready() -> void:
	for example: String in EXAMPLES:
		var card: Button = %Card.duplicate()
		card.get_node("Rows/Title").text = EXAMPLES[example][0]
		card.get_node("Rows/Summary").text = EXAMPLES[example][1]
		card.get_node("Rows/File").text = "examples/%s.gd" % example
		card.pressed.connect(chosen.emit.bind(path_of(example)))
		card.show()
		%Cards.add_child(card)


static func path_of(example: String) -> String:
	return "res://examples/%s.tscn" % example
