extends RefCounted
## Draws ratios as bars on a logarithmic scale: wins to the right of 1, and losses to the left.
##
## The picture has a ground of its own, so it reads the same on light and dark pages.

const WIDTH := 900.0
const MARGIN := 20.0
const PLOT_LEFT := 370.0
const PLOT_TOP := 96.0
const BAR_HEIGHT := 14.0
const ROW_GAP := 8.0
const PLOT_RIGHT := 745.0
## Where the two columns of figures end.
const MEASURED_RIGHT := 825.0
const TARGET_RIGHT := WIDTH - MARGIN

const GROUND := "#fbfbf9"
const RULE := "#d5d8dc"
const INK := "#1f2328"
const WIN := "#4f9bdc"
const PREPARED := "#17508c"
const LOSS := "#d9701e"

var _shapes: Array[String] = []
var _least := 1.0
var _most := 10.0


## The SVG text for the bars of [method BenchSuite.chart], the greatest gain first.
func draw(bars: Array) -> String:
	bars.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.ratios[0] > b.ratios[0])
	var bottom := PLOT_TOP
	for bar: Dictionary in bars:
		_least = minf(_least, (bar.ratios + bar.targets.filter(_is_target)).min())
		_most = maxf(_most, (bar.ratios + bar.targets).max())
		bottom += BAR_HEIGHT * bar.ratios.size() + ROW_GAP
	_box(Rect2(0, 0, WIDTH, bottom + MARGIN), GROUND)
	_draw_key()
	_draw_scale(bottom)
	var top := PLOT_TOP
	for bar: Dictionary in bars:
		var height: float = BAR_HEIGHT * bar.ratios.size()
		_box(Rect2(MARGIN, top - ROW_GAP / 2, WIDTH - 2 * MARGIN, 0.5), RULE)
		_text(Vector2(PLOT_LEFT, top + height / 2), bar.label, "end")
		for index: int in bar.ratios.size():
			_draw_bar(top + index * BAR_HEIGHT, bar.ratios[index], bar.targets[index], index > 0)
		top += height + ROW_GAP
	var frame := '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" %s>\n%s\n</svg>\n'
	var style := 'font-family="sans-serif" font-size="12" fill="%s"' % INK
	return frame % [WIDTH, bottom + MARGIN, style, "\n".join(_shapes)]


func _draw_key() -> void:
	var title := "Beeline's speed from GDScript, in times that of the engine's own classes"
	_text(Vector2(MARGIN, 24), title, "start", 'font-size="16" font-weight="bold"')
	var at := Vector2(MARGIN, 50)
	var colors := {"faster": WIN, "after prepare()": PREPARED, "slower": LOSS, "target": INK}
	for label: String in colors:
		var width := 2.0 if colors[label] == INK else 12.0
		_box(Rect2(at - Vector2(0, 6), Vector2(width, 12)), colors[label])
		_text(at + Vector2(width + 6, 0), label, "start")
		at.x += 40 + 6.5 * label.length()


func _draw_scale(bottom: float) -> void:
	_text(Vector2(MEASURED_RIGHT, PLOT_TOP - 18), "measured", "end")
	_text(Vector2(TARGET_RIGHT, PLOT_TOP - 18), "target", "end")
	for power in range(ceili(log(_least) / log(10)), floori(log(_most) / log(10)) + 1):
		var ratio := pow(10, power)
		var rule := Rect2(_x(ratio) - 0.5, PLOT_TOP - 8, 1, bottom - PLOT_TOP + 8)
		_box(rule, RULE if power else INK)
		_text(Vector2(_x(ratio), PLOT_TOP - 18), _figure(ratio), "middle")


func _draw_bar(top: float, ratio: float, target: float, is_prepared: bool) -> void:
	var color := LOSS if ratio < 1.0 else PREPARED if is_prepared else WIN
	_box(Rect2(_x(1), top + 1, _x(ratio) - _x(1), BAR_HEIGHT - 2).abs(), color)
	var middle := top + BAR_HEIGHT / 2
	_text(Vector2(MEASURED_RIGHT, middle), _figure(ratio), "end", 'font-weight="bold"')
	if _is_target(target):
		_box(Rect2(_x(target) - 1, top - 1, 2, BAR_HEIGHT + 2), INK)
		_text(Vector2(TARGET_RIGHT, middle), _figure(target), "end")


func _is_target(target: float) -> bool:
	return target != BenchSuite.NO_TARGET


func _x(ratio: float) -> float:
	return remap(log(ratio), log(_least), log(_most), PLOT_LEFT + MARGIN, PLOT_RIGHT)


func _figure(ratio: float) -> String:
	var decimals := 0 if ratio >= 10.0 else 1 if ratio >= 1.0 else 2
	return String.num(ratio, decimals).trim_suffix(".0") + "×"


func _box(rect: Rect2, color: String) -> void:
	var values := [rect.position.x, rect.position.y, rect.size.x, rect.size.y, color]
	_shapes.append('<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>' % values)


## [param at] is level with the middle of the letters.
func _text(at: Vector2, text: String, anchor: String, style := "") -> void:
	var values := [at.x, at.y + 4, anchor, style, text.xml_escape()]
	_shapes.append('<text x="%.1f" y="%.1f" text-anchor="%s" %s>%s</text>' % values)
