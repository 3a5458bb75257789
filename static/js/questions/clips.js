// Plays a question's clip from its start to its end. The browser's own controls are replaced,
// because they span the whole file, and forget the start and the end after one playing.

const CHECK_MILLISECONDS = 40;
// A browser may round a position to the nearest frame.
const SLACK_SECONDS = 0.05;

const players = new WeakMap();

class Player {
  constructor(clip) {
    this.clip = clip;
    this.media = clip.querySelector("audio, video");
    this.button = clip.querySelector(".clip-play");
    this.slider = clip.querySelector("[type=range]");
    this.problem = clip.querySelector(".clip-problem");
    this.start = Number(clip.dataset.start);
    this.isWaitingToPlay = "autoplay" in clip.dataset;

    this.media.controls = false;
    // The big screen shows a video's first frame even if it does not play.
    if (clip.closest(".host-stage")) this.media.preload = "metadata";
    clip.querySelector(".clip-controls").hidden = false;
    for (const each of [this.button, this.media]) each.addEventListener("click", (event) => this.toggle(event));
    this.slider.addEventListener("input", () => this.followSlider());
    // In a room the clip is inside the answer's form, which Enter would send.
    this.slider.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    this.media.addEventListener("play", () => this.onPlay());
    for (const name of ["pause", "loadedmetadata"]) this.media.addEventListener(name, () => this.showState());
    this.media.addEventListener("error", () => this.onError());
    this.showState();
  }

  /** This is NaN until the file's length is known. */
  get end() {
    return Math.min(this.clip.dataset.end || Infinity, this.media.duration);
  }

  play() {
    if (this.media.error) this.media.load();
    this.problem.hidden = true;
    // If the browser refuses to start by itself, the button still offers to play.
    this.media.play().catch(() => this.showState());
  }

  toggle(event) {
    if (event.detail > 1) return; // The second click of a double click would undo the first.
    if (this.media.paused) this.play();
    else this.media.pause();
  }

  followSlider() {
    this.media.currentTime = this.start + this.slider.value * (this.end - this.start);
  }

  onPlay() {
    const { media } = this;
    this.clip.classList.add("was-played");
    const isOutside = media.currentTime < this.start - SLACK_SECONDS || media.currentTime > this.end - SLACK_SECONDS;
    if (media.readyState && isOutside) media.currentTime = this.start;
    // The timeupdate event is too rare to stop on the note.
    clearInterval(this.timer);
    this.timer = setInterval(() => {
      if (media.currentTime >= this.end) media.pause();
      if (media.paused) clearInterval(this.timer);
      this.showState();
    }, CHECK_MILLISECONDS);
  }

  onError() {
    this.media.pause();
    this.problem.hidden = false;
    this.clip.querySelector("details").open = true;
    this.showState();
  }

  showState() {
    const { media, button, slider } = this;
    const label = media.paused ? button.dataset.play : button.dataset.stop;
    if (button.textContent !== label) button.textContent = label;
    this.clip.classList.toggle("is-playing", !media.paused);
    slider.disabled = Number.isNaN(this.end);
    if (!slider.disabled) slider.value = (media.currentTime - this.start) / (this.end - this.start);
  }

  /** Stop while the room is paused, and go on afterwards if the clip was playing. */
  followRoom(isPaused) {
    if (isPaused && !this.isRoomPaused) {
      this.isWaitingToPlay ||= !this.media.paused;
      this.media.pause();
    } else if (!isPaused && this.isWaitingToPlay) {
      this.isWaitingToPlay = false;
      this.play();
    }
    this.isRoomPaused = isPaused;
  }

  /** A removed element would go on downloading. */
  release() {
    clearInterval(this.timer);
    this.media.removeAttribute("src");
    this.media.load();
  }
}

function setUp(clip, isPaused = "paused" in clip.dataset) {
  if (!players.has(clip)) players.set(clip, new Player(clip));
  players.get(clip).followRoom(isPaused);
}

export const setUpClips = (parent) => parent.querySelectorAll(".clip").forEach((clip) => setUp(clip));
export const releaseClips = (parent) => parent.querySelectorAll(".clip").forEach((clip) => players.get(clip)?.release());

/** Replace a part of a room's page. Within one step, its clip is kept and plays on. */
export function redraw(part, html, isNewStep) {
  const old = part.querySelector(".clip");
  const focused = document.activeElement;
  const isKept = old && !isNewStep && html.includes('class="clip');
  if (!isKept) releaseClips(part);
  part.innerHTML = html;
  const drawn = part.querySelector(".clip");
  if (isKept && drawn) {
    drawn.replaceWith(old);
    if (old.contains(focused)) focused.focus({ preventScroll: true });
    return setUp(old, "paused" in drawn.dataset);
  }
  setUpClips(part);
}

// This waits for the other scripts, because room.js first notes the HTML as the server sent it.
addEventListener("DOMContentLoaded", () => setUpClips(document));
