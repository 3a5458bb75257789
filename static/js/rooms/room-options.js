// Hides the options that do not apply to the chosen format, and those for a draw if a quiz is chosen.

const { form } = document.getElementById("id_quiz");

function update() {
  const { quiz, format } = form.elements;
  form.querySelector(".bank-options").hidden = Boolean(quiz.value);
  for (const options of form.querySelectorAll("[data-formats]")) {
    options.hidden = !options.dataset.formats.split(" ").includes(format.value);
  }
}

form.addEventListener("change", update);
// Going back in the history restores the choice without a change event.
addEventListener("pageshow", update);
update();
