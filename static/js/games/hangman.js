import { fieldsOf } from "../forms.js";
import { send } from "./in-place.js";

document.addEventListener("keydown", (event) => {
  const keyboard = document.getElementById("keyboard");
  if (!keyboard || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input") || !/^[\p{L}\p{N}]$/u.test(event.key)) return;
  event.preventDefault();
  const data = fieldsOf(keyboard);
  data.set("move", event.key);
  send(keyboard.action, data);
});
