// Asks the service that this page came from.

const CAUSES = { 401: "needsToken", 413: "tooLong", 429: "busy", 503: "busy" };

/** Gives the answer, or else the name of what to say instead. */
export async function check(parameters, signal) {
  try {
    const response = await fetch("v2/check", { method: "POST", body: new URLSearchParams(parameters), signal });
    return response.ok ? { answer: await response.json() } : { failure: CAUSES[response.status] ?? "failed" };
  } catch {
    return { failure: "unreachable" };
  }
}

export async function languageTags() {
  return (await fetch("page/languages")).json();
}
