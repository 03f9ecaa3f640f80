// pdf.js starts listening as soon as it finds itself in a worker.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
