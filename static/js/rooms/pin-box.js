// A member's code is posted, so that it never gets into a shared computer's history.

const form = document.querySelector(".pin-box");

form.addEventListener("submit", () => {
  const { pin, csrfmiddlewaretoken: token } = form.elements;
  const isCode = pin.value.replace(/[^a-z]/gi, "").length > pin.value.replace(/\D/g, "").length;
  form.method = isCode ? "post" : "get";
  token.disabled = !isCode;
});
