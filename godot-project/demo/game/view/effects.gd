class_name Effects
extends Node2D
## Beams, ripples, sparks and numbers, and the sounds that go with them.

@export var sounds: Sounds

var _live: Array[Effect] = []


class Effect:
	var age := 0.0
	var life: float
	## Draws it, given how much of its life has passed, 0..1.
	var paint: Callable


func _process(delta: float) -> void:
	for effect in _live:
		effect.age += delta
	_live = _live.filter(func(effect: Effect) -> bool: return effect.age < effect.life)
	queue_redraw()


func _draw() -> void:
	for effect in _live:
		effect.paint.call(effect.age / effect.life)


func watch(battle: Battle) -> void:
	_live.clear()
	battle.spawned.connect(_on_spawned)
	battle.fired.connect(_on_fired)
	battle.killed.connect(_on_killed)
	battle.bitten.connect(_on_bitten)
	battle.destroyed.connect(_raise_dust)
	battle.rock_fell.connect(_raise_dust)
	battle.beacon_hit.connect(_on_beacon_hit)


func ripple(at: Vector2, radius: float, color: Color) -> void:
	_add(0.4, _paint_ripple.bind(at * Art.CELL, radius * Art.CELL, color))


func _burst(at: Vector2, radius: float, color: Color) -> void:
	_add(0.45, _paint_burst.bind(at, radius, color, randf() * TAU))


func _add(life: float, paint: Callable) -> void:
	var effect := Effect.new()
	effect.life = life
	effect.paint = paint
	_live.append(effect)


func _on_spawned(monster: VoidMonster) -> void:
	ripple(monster.position, 0.9 * monster.size, Art.COLORS[monster.breed])


func _on_fired(gun: Tile, target: VoidMonster) -> void:
	if gun.kind == Tile.Kind.TOWER:
		var muzzle := (Vector2(gun.cell) + gun.aim * 0.5) * Art.CELL
		_add(0.22, _paint_beam.bind(muzzle, target.position * Art.CELL, 1.5 + 1.5 * gun.level))
		sounds.play(&"shot")
	else:
		ripple(gun.cell, Tile.reach_of(gun.kind) + 0.5, Palette.CYAN)
		sounds.play(&"pulse")


func _on_killed(monster: VoidMonster) -> void:
	_burst(monster.position, 0.7 + 0.15 * monster.pay, Art.COLORS[monster.breed])
	if monster.pay > 1:
		_add(0.9, _paint_pay.bind(monster.position * Art.CELL, monster.pay))
	sounds.play(&"burst")


func _on_bitten(tile: Tile, monster: VoidMonster) -> void:
	_burst(monster.position.lerp(tile.cell, 0.6), 0.4, Palette.TEXT)
	sounds.play(&"bite")


func _raise_dust(tile: Tile) -> void:
	_burst(tile.cell, 1.4, Palette.STONE)
	sounds.play(&"burst")


func _on_beacon_hit() -> void:
	_burst(Vector2.ZERO, 3.0, Palette.RED)
	ripple(Vector2.ZERO, 4.0, Palette.RED)
	sounds.play(&"alarm")


func _paint_beam(progress: float, from: Vector2, to: Vector2, width: float) -> void:
	draw_line(from, to, Color(Palette.CYAN.lightened(0.3), 1.0 - progress), width, true)


func _paint_ripple(progress: float, at: Vector2, radius: float, color: Color) -> void:
	var reached := radius * ease(progress, 0.4) + 1.0
	draw_arc(at, reached, 0.0, TAU, 40, Color(color, 0.7 * (1.0 - progress)), 3.0, true)


func _paint_burst(progress: float, at: Vector2, radius: float, color: Color, turn: float) -> void:
	var fading := Color(color, 1.0 - progress)
	draw_texture_rect(Art.GLOW, Art.square(at, 2.0 * radius), false, fading)
	for spark in 9:
		var flight := Vector2.from_angle(turn + 2.4 * spark) * radius * (0.5 + 0.06 * spark)
		draw_rect(Art.square(at + flight * ease(progress, 0.4), 0.18 - 0.1 * progress), fading)


func _paint_pay(progress: float, at: Vector2, pay: int) -> void:
	var risen := at + Vector2(-14.0, -12.0 - 26.0 * progress)
	var color := Color(Palette.HONEY, 1.0 - progress * progress)
	draw_string(ThemeDB.fallback_font, risen, "+%d" % pay, HORIZONTAL_ALIGNMENT_LEFT, -1, 22, color)
