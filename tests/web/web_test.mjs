// Uses the page in headless Chromium. Arguments: the warpglass program, with the folder web beside it, and the browser.
import "./link_tests.mjs";
import "./student_tests.mjs";
import "./browser_tests.mjs";
import "./frame_tests.mjs";
import "./lesson_tests.mjs";
