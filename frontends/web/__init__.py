"""The browser's frontend. It runs in the page's worker, and makes all that the page shows.

The script in ``site`` only puts an `update.Update` on the page, and sends back what is done there.
"""
