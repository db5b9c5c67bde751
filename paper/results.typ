// Every number in the paper comes through this file. See typeset.py for the inputs.

#let results = json(bytes(sys.inputs.results))
#let constants = json(bytes(sys.inputs.constants))
#let drawing(name) = image(bytes(sys.inputs.at(name)), format: "svg", width: 100%)

// A stored figure or table, named as "benchmark.key".
#let lookup(part, name) = {
  let (benchmark, key) = name.split(".")
  results.at(benchmark).at(part).at(key)
}
#let stored(name) = lookup("figures", name)
#let value(name) = stored(name).value
#let columns-of(name) = lookup("tables", name).columns
#let rows-of(name) = {
  let (names, columns) = array.zip(..columns-of(name).pairs())
  array.zip(..columns).map(row => names.zip(row).to-dict())
}

#let fixed(x, places) = {
  let digits = str(int(calc.round(x * calc.pow(10.0, places))))
  digits = "0" * calc.max(places + 1 - digits.len(), 0) + digits
  let point = digits.len() - places
  let whole = digits.slice(0, point).rev().clusters().chunks(3).map(array.join).join(",").rev()
  whole + if places > 0 { "." + digits.slice(point) }
}

// A count in full, and a measurement to so many significant digits.
#let number(x, digits: 2) = {
  if type(x) == int or x == 0 { return fixed(x, 0) }
  let exponent = calc.floor(calc.log(x))
  if exponent < -3 { return $#fixed(x / calc.pow(10.0, exponent), 1) times 10^#exponent$ }
  fixed(calc.round(x, digits: digits - 1 - exponent), calc.max(digits - 1 - exponent, 0))
}
#let percent(x, places: 1) = fixed(x, places) + "%"
#let span(values, format) = [#format(calc.min(..values)) to #format(calc.max(..values))]
#let ratio(x) = if x < 10 { fixed(x, 2) } else { fixed(x, 1) }

#let with-unit(shown, unit) = [#shown#if unit == "x" [×] else if unit in ("%", "") [#unit] else [~#unit]]
#let amount(figure, digits: 2) = with-unit(number(figure.value, digits: digits), figure.unit)
#let measured(name) = amount(stored(name))
// The percentage that a figure's description names, such as the level of its intervals.
#let level(name) = stored(name).what.match(regex("\d+%")).text
#let target(figure) = {
  let ends = (("≥", figure.at_least), ("≤", figure.at_most)).filter(end => end.last() != none)
  ends.map(((sign, end)) => [#sign~#with-unit(number(end), figure.unit)]).join(", ", default: [–])
}

// Stored descriptions are plain text.
#let described(words) = {
  show regex("\b[XG]2\b"): it => $italic(#it.text.first())^2$
  show regex("1e\+\d+"): it => $10^#int(it.text.slice(3))$
  show "E[V] and E[Vm]": [$E[V]$ and $E[V_m]$]
  show ">=": "≥"
  show "+-": "±"
  words.replace("`", "").replace("'", "’")
}

// A statement that rests on the results. The paper is not built once they contradict it.
#let claim(holds, body) = {
  assert(holds, message: "The results no longer support: " + repr(body))
  body
}
