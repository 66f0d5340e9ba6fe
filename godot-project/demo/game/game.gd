class_name Game
extends Control
## The game's scene: it runs a battle in real time and hands the player's orders to it.

## After a hitch the battle catches up by no more than this many seconds.
const LONGEST_FRAME := 0.25

var battle: Battle

var _builder: Builder
var _unspent_time := 0.0

@onready var _preview: Preview = %Preview
@onready var _pieces: PiecesView = %Pieces
@onready var _effects: Effects = %Effects
@onready var _sounds: Sounds = %Sounds
@onready var _hud: Hud = %Hud
@onready var _pause: Button = %Pause
@onready var _fast: Button = %Fast


func _ready() -> void:
	for kind: Tile.Kind in [Tile.Kind.TOWER, Tile.Kind.PULSAR, Tile.Kind.WALL, Tile.Kind.MUD]:
		var button: Button = get_node("%" + Art.name_of(kind))
		button.get_node("Price").text = str(Tile.price_of(kind))
		button.pressed.connect(func() -> void: _preview.chosen = kind)
	%Stage.stroked.connect(_on_stroked)
	%CallWave.pressed.connect(func() -> void: battle.call_wave())
	%Mode.pressed.connect(func() -> void: battle.cycle_mode())
	%Restart.pressed.connect(_on_restart_pressed)
	%Again.pressed.connect(_restart)
	_restart()


func _process(delta: float) -> void:
	_hud.is_paused = _pause.button_pressed
	if _pause.button_pressed or battle.is_over():
		return
	_unspent_time += minf(delta, LONGEST_FRAME) * (2.0 if _fast.button_pressed else 1.0)
	while _unspent_time >= Battle.TICK:
		_unspent_time -= Battle.TICK
		battle.tick()
	_pieces.blend = _unspent_time / Battle.TICK


func play(new_battle: Battle) -> void:
	battle = new_battle
	_builder = Builder.new(battle)
	battle.waves.began.connect(_sounds.play.bind(&"wave"))
	battle.ended.connect(_on_ended)
	_preview.battle = battle
	_preview.builder = _builder
	_pieces.battle = battle
	_hud.battle = battle
	_effects.watch(battle)
	%Ground.watch(battle.board)
	_pause.button_pressed = false


func _restart() -> void:
	play(Battle.new(randi()))


## A game under way is given up only by a second press.
func _on_restart_pressed() -> void:
	if battle.is_over() or battle.waves.number == 0 or not %Doubt.is_stopped():
		%Doubt.stop()
		_restart()
	else:
		%Doubt.start()


func _on_stroked(from: Vector2, to: Vector2, erases: bool, is_click: bool) -> void:
	var last := _preview.cell_at(to)
	for cell in LineTools.get_line_cells(_preview.cell_at(from), last):
		if erases:
			_sell(cell)
		elif is_click:
			_build(_preview.kind_at(cell), cell, true)
		elif Tile.reach_of(_preview.chosen) == 0:  # Guns are too dear to paint by accident.
			_build(_preview.chosen, cell, false)


func _build(kind: Tile.Kind, cell: Vector2i, complains: bool) -> void:
	if _builder.build(kind, cell):
		_effects.ripple(cell, 1.0, Palette.HONEY)
		_sounds.play(&"build")
	elif complains:
		_sounds.play(&"refuse")


func _sell(cell: Vector2i) -> void:
	if _builder.sell(cell):
		_effects.ripple(cell, 1.0, Palette.STONE)
		_sounds.play(&"sell")


func _on_ended() -> void:
	_hud.show_ending()
	_sounds.play(&"win" if battle.outcome == Battle.Outcome.WON else &"loss")
