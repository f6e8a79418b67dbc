// Tells the server that this page is open, and follows the subject to the page that they should be on.

const PING_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 10000;
const WARNING_SECONDS = 60;

function showNotice(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.hidden = !text;
}

async function ping() {
  try {
    const options = { redirect: "manual", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) };
    const response = await fetch(`${location.pathname}?ping`, options);
    if (response.type === "opaqueredirect") {
      // The group's play has ended, or this is an old page in a second tab or in the browser's history.
      location.replace(location.pathname);
      return;
    }
    const secondsLeft = (await response.json()).seconds_left;
    if (secondsLeft !== null && secondsLeft <= WARNING_SECONDS) {
      showNotice(`Please go on. Play ends for your group in about ${Math.ceil(secondsLeft)} seconds.`);
    } else {
      showNotice("");
    }
  } catch {
    showNotice("The server is not answering. Please keep this page open, and wait.");
  }
  setTimeout(ping, PING_MILLISECONDS);
}

setTimeout(ping, PING_MILLISECONDS);
