// Drops confetti on the big screen as the winner rises.

const PIECES = 120;
const WINNER_MILLISECONDS = 4500;

const live = document.getElementById("live");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const between = (least, most) => least + Math.random() * (most - least);

function fall(piece) {
  const x = between(0, 100);
  const turn = (degrees) => `rotate3d(1, 0.6, 0.4, ${degrees}deg)`;
  const from = `translate(${x}vw, 0) ${turn(between(0, 360))}`;
  const to = `translate(${x + between(-15, 15)}vw, 115vh) ${turn(between(900, 2200))}`;
  const timing = { delay: WINNER_MILLISECONDS + 2500 * Math.random() ** 2, duration: between(2000, 4000) };
  return piece.animate({ transform: [from, to] }, timing).finished;
}

live.addEventListener("shown", ({ detail }) => {
  if (!detail.isNewStep || prefersStillness.matches || !live.querySelector(".podium li")) return;
  const sky = Object.assign(document.createElement("div"), { className: "confetti" });
  sky.append(...Array.from({ length: PIECES }, () => document.createElement("i")));
  document.body.append(sky);
  Promise.allSettled([...sky.children].map(fall)).then(() => sky.remove());
});
