class_name BenchReport
extends RefCounted
## What one benchmark found: its tables in Markdown, its targets, and its bars for the chart.

const LABEL_WIDTH := 52
const FIGURE_WIDTH := 12

var lines: Array[String] = []
## A row of the closing table for each target.
var verdicts: Array[Array] = []
## See [method BenchSuite.chart].
var bars: Array[Dictionary] = []

var _title := ""
var _widths: Array[int] = []


## Starts a table. Its first [param text_columns] columns hold text, and the others figures.
func table(title: String, columns: Array, text_columns := 1) -> void:
	_title = title
	_widths.clear()
	var rules: Array[String] = []
	for column: String in columns:
		var is_text := _widths.size() < text_columns
		var width := maxi(column.length(), LABEL_WIDTH if is_text else FIGURE_WIDTH)
		_widths.append(-width if is_text else width)
		rules.append("-".repeat(width - 1) + ("-" if is_text else ":"))
	say("\n### %s\n" % title)
	row(columns)
	row(rules)


func row(cells: Array) -> void:
	var padded: Array[String] = []
	for index in _widths.size():
		var cell: String = cells[index] if index < cells.size() else ""
		padded.append(cell.lpad(_widths[index]).rpad(-_widths[index]))
	say("| %s |" % " | ".join(padded))


func say(line: String) -> void:
	print(line)
	lines.append(line)


## Notes a target of the current table for the closing one, and returns the text for its cell.
func verdict(label: String, figure: String, target: String, is_met: bool) -> String:
	var text := "%s, %s" % [target, "met" if is_met else "MISSED"]
	verdicts.append(["%s: %s" % [_title, label], figure, text])
	return text


## A figure to about three digits. NaN is left blank.
static func amount(value: float, unit: String) -> String:
	if is_nan(value):
		return ""
	var decimals := 0 if value >= 100.0 or value == roundf(value) else 1 if value >= 10.0 else 2
	return "%.*f %s" % [3 if 0.0 < value and value < 0.1 else decimals, value, unit]


## A time in the unit that suits it.
static func duration(microseconds: float) -> String:
	if microseconds < 1.0:
		return amount(roundf(1000 * microseconds), "ns")
	return amount(microseconds, "µs") if microseconds < 1000 else amount(microseconds / 1000, "ms")
