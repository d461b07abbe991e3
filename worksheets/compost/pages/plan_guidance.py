"""What each paragraph of the plan must cover, in Headland's own words."""

from collections.abc import Mapping, Sequence

from core.model.book import Book
from worksheets.compost.law import ProcessLaw, SiteLaw


def must_cover(book: Book) -> Mapping[str, Sequence[str]]:
    """The points for each paragraph, by its letter."""
    site, process = SiteLaw.of(book), ProcessLaw.of(book)
    closure, sampling = site.closure_triggers, process.sampling
    return {
        "a": ["Where the property is. Headland asks for its address and its quarter section."],
        "b": [
            "The project, in brief.",
            "The area that sends material.",
            "Every material that will be composted.",
            "How much is expected in a year, by weight and by volume.",
        ],
        "c": [
            "Each of these, both in words and on a drawing.",
            "Where the windrows or other processes are, and how big.",
            "How traffic and material move through the site.",
            "The property lines.",
            "The roads by which material comes and compost leaves.",
            f"How land within {site.land_use_radius} is used today.",
        ],
        "d": [
            "What is done to each material before it goes into a pile, such as opening bags or grinding.",
            f"Sub. (10)(b) gives {process.clocks.number('bags')} to open bags, and {process.clocks.number('grass')} "
            "to mix in grass.",
        ],
        "e": [
            "The carbon, nitrogen, moisture and pH of each material.",
            "The laboratory report or publication that they come from.",
        ],
        "f": [
            "The mix that you propose.",
            "Its carbon, nitrogen, moisture and pH, calculated or from a laboratory.",
            f"Sub. (10)(e) calls for a starting C:N of at least {process.least_ratio}.",
        ],
        "g": [
            "The largest volume, height and width of the staging, composting, curing and finished piles.",
            f"An estimate of closure costs, if the site will hold over {closure.number('yard')} of yard residuals and "
            f"wood, {closure.number('other')} of other source-separated material, or {closure.number('food')} of food.",
            "With an estimate, proof before licensing that you can pay those costs.",
        ],
        "h": [
            "How you measure C:N, temperature, moisture, oxygen, pH and stability.",
            "How you keep each of them in range.",
            "For turned piles, the machine and how often it turns them.",
            "For forced air, the equipment and how long material stays on it.",
            "What you do about an odor, and about a pile that goes wrong.",
        ],
        "i": [
            "The kinds of vehicle that bring material and take compost away.",
            "The kinds of equipment that turn or mix it, and that screen it.",
        ],
        "j": [
            "Who might use the compost.",
            "What each market needs of it, such as nutrients, pH, particle size, appearance or water holding.",
        ],
        "k": [
            "The waste that the site will produce and cannot compost, such as bags.",
            "The name and location of each facility that will dispose of the site's waste.",
        ],
        "L": [
            "How the low-permeability pad is designed and built.",
            "Its materials, and how thick each is.",
            "How it is tested, and how the work is documented.",
        ],
        "m": [
            "How often finished compost will be sampled.",
            "What it will be tested for.",
            f"For a nonexempt site, sub. (15)(a)1. counts one sample for each {sampling.number('tons')} or "
            f"{sampling.number('yards')}, unless another frequency applies.",
        ],
        "n": [
            "A storm water pollution prevention plan, which you attach.",
            "Headland's wording of this paragraph is recalled. Compare it with the published rule.",
        ],
        "o": [
            "The local zoning that applies to the site.",
            "The local permits that it needs.",
            f"Disturbing {site.disturbance} or more also takes a construction site storm water permit.",
        ],
        "p": ["The steps that you will follow when the approved plan has to change."],
    }
