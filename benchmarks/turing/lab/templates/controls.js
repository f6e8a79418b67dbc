// A choice takes two acts in two places: selecting a row, and confirming it. So no run of clicks on one spot, and no
// key that is held down, can make one.

// The rest of a double click on the page before falls within this time.
const SETTLE_MILLISECONDS = 500;

const controls = document.getElementById("controls");
const confirmButton = document.getElementById("confirm");
const selection = document.getElementById("selection");
const noSelection = selection?.textContent;

// This also runs after Back and Forward, when a browser may restore what was selected.
window.addEventListener("pageshow", () => {
  controls.form.reset();
  controls.disabled = true;
  if (confirmButton) {
    confirmButton.disabled = true;
    selection.textContent = noSelection;
  }
  setTimeout(() => (controls.disabled = false), SETTLE_MILLISECONDS);
});

// Many browsers hide their scroll bars, and a table that is cut off may then look whole.
const payoffs = document.querySelector(".payoffs");
if (payoffs) {
  new ResizeObserver(() => {
    const fits = payoffs.scrollWidth <= payoffs.clientWidth && payoffs.scrollHeight <= payoffs.clientHeight;
    document.getElementById("scrolling").hidden = fits;
  }).observe(payoffs);
}

controls.addEventListener("change", (event) => {
  selection.textContent = `You have selected ${event.target.closest("label").textContent.trim()}.`;
  confirmButton.disabled = false;
});

controls.addEventListener("keydown", (event) => {
  const isHeld = event.repeat && (event.key === "Enter" || event.key === " ");
  // A browser would send the form.
  const isEnterOnRow = event.key === "Enter" && event.target.type === "radio";
  if (isHeld || isEnterOnRow) event.preventDefault();
});
