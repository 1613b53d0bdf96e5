// Shows the states that Python drew. A control here is {get, set, watch}, on a setting's place.

async function unpack(states) {
  const bytes = Uint8Array.from(atob(states), letter => letter.charCodeAt(0))
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))
  return new Response(json).json()
}

async function animate(view, states, controls) {
  const {sizes, slots} = await unpack(states)
  const elements = view.querySelectorAll("[data-slot]")
  const presets = view.querySelectorAll("[data-places]")
  const names = Object.keys(sizes)
  const onView = []

  function show() {
    const places = controls.map(control => control.get())
    const state = places.reduce((sum, place, number) => sum * sizes[names[number]] + place, 0)
    slots.forEach((slot, number) => {
      if (onView[number] === slot[state]) return
      onView[number] = slot[state]
      elements[number].innerHTML = slot[state]
    })
    view.dataset.onView = places
    for (const button of presets) {
      button.setAttribute("aria-pressed", `${JSON.parse(button.dataset.places)}` === `${places}`)
    }
  }

  for (const control of controls) control.watch(show)
  for (const button of presets) {
    const places = JSON.parse(button.dataset.places)
    button.onclick = () => controls.forEach((control, number) => control.set(places[number]))
  }
  for (const picture of view.querySelectorAll("[data-drags]")) {
    letDrag(picture, controls[names.indexOf(picture.dataset.drags)])
  }
  show()
  view.dataset.ready = ""
}

function letDrag(picture, control) {
  const stops = JSON.parse(picture.dataset.stops)

  function moveTo(event) {
    if (!picture.hasPointerCapture(event.pointerId)) return
    const box = picture.getBoundingClientRect()
    const distances = stops.map(stop => Math.abs(stop - (event.clientX - box.x) / box.width))
    control.set(distances.indexOf(Math.min(...distances)))
  }

  picture.onpointerdown = event => {
    if (event.button) return
    picture.setPointerCapture(event.pointerId)
    if (event.pointerType !== "touch") moveTo(event) // a finger may only mean to scroll
  }
  picture.onpointermove = picture.onpointerup = moveTo
}

// In a notebook, anywidget calls this. ipywidgets' controls are linked to the model's places.
async function render({model, el}) {
  el.innerHTML = model.get("html")
  el.dataset.lmSuppressShortcuts = true // or JupyterLab takes Enter from the buttons
  const controls = model.get("controls").map((_, number) => ({
    get: () => model.get(`place${number}`),
    set: place => model.set(`place${number}`, place),
    watch: react => model.on(`change:place${number}`, react),
  }))
  await animate(el, model.get("states"), controls)

  // Left alone, ipywidgets' sliders tell a screen reader no name, and "12" for the 13th setting.
  function describe() {
    el.closest(".ek-figure")?.querySelectorAll(".ek-control").forEach((row, number) => {
      const {label, readings} = model.get("controls")[number]
      const handle = row.querySelector("[role=slider]")
      handle?.setAttribute("aria-label", label)
      handle?.setAttribute("aria-valuetext", readings[controls[number].get()])
    })
  }
  new ResizeObserver(describe).observe(el) // first called when the view joins the page
  for (const control of controls) control.watch(() => setTimeout(describe))
}

// On a web page the controls are plain inputs, which stay disabled until the states have come.
export async function start(figure) {
  const controls = [...figure.querySelectorAll(".ek-control")].map(plainControl)
  const view = figure.querySelector(".ek-view")
  await animate(view, figure.dataset.states, controls)
  figure.querySelector("fieldset").disabled = false
}

function plainControl(row) {
  const slider = row.querySelector("[type=range]")
  const radios = [...row.querySelectorAll("[type=radio]")]
  const get = () => (slider ? slider.valueAsNumber : radios.findIndex(radio => radio.checked))
  slider?.addEventListener("input", () => {
    const reading = JSON.parse(slider.dataset.readings)[get()]
    row.querySelector(".ek-reading").textContent = reading
    slider.setAttribute("aria-valuetext", reading)
  })
  function set(place) {
    if (slider) slider.value = place
    else radios[place].checked = true
    ;(slider ?? radios[place]).dispatchEvent(new Event("input", {bubbles: true}))
  }
  return {get, set, watch: react => row.addEventListener("input", react)}
}

export default {render}
