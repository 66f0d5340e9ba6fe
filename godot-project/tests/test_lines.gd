extends TestCase

const MODES := {
	"LINE_DIAGONAL": LineTools.LINE_DIAGONAL,
	"LINE_ORTHOGONAL": LineTools.LINE_ORTHOGONAL,
	"LINE_SUPERCOVER": LineTools.LINE_SUPERCOVER,
	"LINE_X_FIRST": LineTools.LINE_X_FIRST,
}


func test_lines_have_the_recorded_cells() -> void:
	var path := ProjectSettings.globalize_path("res://").path_join("../tests/data/lines.json")
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(path)):
		var from := _cell(case.from)
		var to := _cell(case.to)
		for mode: String in MODES:
			var expected: Array = case[mode].map(_cell)
			check_equal(LineTools.get_line_cells(from, to, MODES[mode]), expected)
			check_equal(
				LineTools.get_line_cells_packed(from, to, MODES[mode]), PackedVector2Array(expected)
			)


func test_the_default_line_is_diagonal_and_typed() -> void:
	var cells := LineTools.get_line_cells(Vector2i.ZERO, Vector2i(2, 1))
	check_equal(cells, [Vector2i.ZERO, Vector2i.ONE, Vector2i(2, 1)])
	check_equal(cells.get_typed_builtin(), TYPE_VECTOR2I)


func test_an_x_first_line_leans_by_at_most_1_12_cells_and_differs_when_reversed() -> void:
	var greatest_lean := 0.0
	for end in LineTools.get_disc_cells(Vector2i.ZERO, 30):
		for cell in LineTools.get_line_cells(Vector2i.ZERO, end, LineTools.LINE_X_FIRST):
			greatest_lean = maxf(greatest_lean, absf(Vector2(end).normalized().cross(cell)))
	check_near(greatest_lean, 1.11, 0.01)
	var there := LineTools.get_line_cells(Vector2i.ZERO, Vector2i.ONE, LineTools.LINE_X_FIRST)
	var back := LineTools.get_line_cells(Vector2i.ONE, Vector2i.ZERO, LineTools.LINE_X_FIRST)
	check_equal([there[1], back[1]], [Vector2i.RIGHT, Vector2i.DOWN])


func test_a_ring_runs_from_x_toward_y() -> void:
	var ring := LineTools.get_ring_cells(Vector2i(5, 5), 1)
	check_equal(ring.slice(0, 3), [Vector2i(6, 5), Vector2i(6, 6), Vector2i(5, 6)])
	check_equal(LineTools.get_ring_cells(Vector2i.ZERO, 40).size(), 264)
	check_equal(LineTools.get_ring_cells(Vector2i.ONE, 0), [Vector2i.ONE])


func test_a_disc_is_its_rings() -> void:
	var rings: Array[Vector2i] = []
	for radius in 13:
		rings.append_array(LineTools.get_ring_cells(Vector2i(-3, 4), radius))
	var disc := LineTools.get_disc_cells(Vector2i(-3, 4), 12)
	rings.sort()
	disc.sort()
	check_equal(disc, rings)


func test_bad_arguments_are_refused() -> void:
	var zero := Vector2i.ZERO
	_refused(["get_line_cells", "16777216"], [Vector2i.MIN, Vector2i.MAX])
	_refused(["get_line_cells_packed", "16777217"], [zero, Vector2i(1 << 24, 0)])
	_refused(["get_line_cells", "7", "LINE_X_FIRST"], [zero, zero, 7])
	_refused(["get_ring_cells", "-1"], [zero, -1])
	_refused(["get_ring_cells", "range"], [Vector2i.MAX, 1])
	_refused(["get_disc_cells", "4294967297"], [zero, (1 << 32) + 1])


## The first fragment is the method to call.
func _refused(fragments: Array[String], arguments: Array) -> void:
	var tools := LineTools.new()
	check(expect_error(fragments, tools.callv.bind(fragments[0], arguments)).is_empty())


func _cell(pair: Array) -> Vector2i:
	return Vector2i(pair[0], pair[1])
